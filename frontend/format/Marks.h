// What the grammar says about the layout of each token.

#pragma once

#include "frontend/syntax/Tokens.h"

namespace parley::format {

struct Mark {
  bool noSpaceBefore = false;
  bool noSpaceAfter = false;
  /// The colon of a label.
  bool endsLabel = false;
  /// If the token begins an item: how many tokens the item has.
  uint32_t itemSize = 0;
};

/// One for each token. They must parse.
std::vector<Mark> markTokens(syntax::Tokens &tokens);

} // namespace parley::format
