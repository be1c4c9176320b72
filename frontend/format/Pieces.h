// A source file as a row of tokens and comments, each with what the layout must know about it.

#pragma once

#include "ir/source/Sources.h"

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
  bool spansLines() const { return text.find_first_of("\r\n") != llvm::StringRef::npos; }
};

/// The file must parse.
std::vector<Piece> splitIntoPieces(const SourceFile &source);

/// Whether the file consists of just these tokens and comments.
bool hasPieces(const SourceFile &source, llvm::ArrayRef<Piece> pieces);

} // namespace parley::format
