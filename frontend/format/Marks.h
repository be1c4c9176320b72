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

struct MarkedTokens {
  syntax::Tokens tokens;
  /// One for each token.
  std::vector<Mark> marks;
};

/// Gives nothing for a file with syntax errors, which it reports.
std::optional<MarkedTokens> markTokens(const SourceFile &source, Diagnostics &diagnostics,
                                       const Budget &budget);

} // namespace parley::format
