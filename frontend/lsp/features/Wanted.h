// What can come next in a statement or declaration that is written only in part.

#pragma once

#include "frontend/lsp/index/Symbols.h"
#include "frontend/lsp/index/Words.h"

namespace parley::lsp {

/// The kinds of block, by what they hold.
enum class Inside : uint8_t { File, Enum, Chart, Graph, System, Code, Automaton, Network };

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

/// `words` are those of the statement or declaration so far, if any.
Wanted wantedAfter(Words words, Inside block);

} // namespace parley::lsp
