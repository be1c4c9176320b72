// What can be written at the cursor. It is told from the tokens before it, as the statement there
// is seldom whole.

#pragma once

#include "frontend/lsp/features/Wanted.h"

namespace parley::lsp {

struct Situation {
  Wanted wanted;
  /// The beginning of a word, up to the cursor.
  Loc typed;
  /// The outermost blocks that end before the cursor, in order.
  std::vector<Loc> closedBlocks;
};

Situation situationAt(const SourceFile &file, uint32_t cursor);

} // namespace parley::lsp
