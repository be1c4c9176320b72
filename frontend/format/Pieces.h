// A source file as a row of tokens and comments, each with what the layout must know about it.

#pragma once

#include "ir/diagnostics/Diagnostic.h"
#include "ir/source/Sources.h"
#include "ir/support/Budget.h"
#include "ir/support/LineBreaks.h"

#include "llvm/ADT/ArrayRef.h"

namespace parley::format {

struct Piece {
  enum class Kind : uint8_t { Token, OpenBrace, CloseBrace, LineComment, BlockComment };

  /// A slice of the source.
  llvm::StringRef text;
  Kind kind = Kind::Token;
  /// No space comes before it.
  bool isTight = false;
  /// The line breaks before it in the source, up to two.
  uint8_t breaksBefore = 0;
  /// If it begins a declaration, member or statement: the index of the piece after that item.
  uint32_t itemEnd = 0;

  bool isComment() const { return kind >= Kind::LineComment; }
  bool beginsItem() const { return itemEnd != 0; }
  bool spansLines() const { return hasLineBreak(text); }
};

/// Gives nothing for a file with syntax errors, which it reports.
std::optional<std::vector<Piece>> splitIntoPieces(const SourceFile &source,
                                                  Diagnostics &diagnostics, const Budget &budget);

/// Whether the file consists of just these tokens and comments.
bool hasPieces(const SourceFile &source, llvm::ArrayRef<Piece> pieces, const Budget &budget);

} // namespace parley::format
