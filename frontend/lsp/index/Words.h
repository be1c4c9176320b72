// A file's tokens as they are written, for what must work where the text does not parse.

#pragma once

#include "ir/source/Sources.h"

#include "llvm/ADT/ArrayRef.h"

namespace parley::lsp {

struct Word {
  enum class Kind : uint8_t { Name, Keyword, Other };
  Kind kind = Kind::Other;
  Loc loc;
  llvm::StringRef text;

  /// Nearly every keyword can also be a name.
  bool mayBeName() const { return kind != Kind::Other; }
};

using Words = llvm::ArrayRef<Word>;

/// Leaves out comments.
std::vector<Word> wordsOf(const SourceFile &source);

} // namespace parley::lsp
