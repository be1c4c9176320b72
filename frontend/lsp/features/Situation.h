// What can be written at the cursor. It is told from the tokens before it, as the statement there
// is seldom whole.

#pragma once

#include "frontend/lsp/index/Symbols.h"
#include "ir/source/Sources.h"

namespace parley::lsp {

struct Wanted {
  std::vector<Sort> sorts;
  /// Separated by spaces.
  llvm::StringRef keywords;
  /// Labels and procedures are wanted from everywhere.
  bool ignoresScope = false;
  bool checks = false;
  /// The codes of diagnostics.
  bool codes = false;
};

struct Situation {
  Wanted wanted;
  /// The beginning of a word, up to the cursor.
  Loc typed;
  /// The outermost blocks that end before the cursor, in order.
  std::vector<Loc> closedBlocks;
};

Situation situationAt(const SourceFile &file, uint32_t cursor);

} // namespace parley::lsp
