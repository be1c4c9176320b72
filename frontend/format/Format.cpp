#include "frontend/format/Format.h"

#include "frontend/format/Layout.h"
#include "frontend/syntax/Parse.h"

namespace parley {
namespace {

/// Formatting must find the same ending again. The first line break of its output may be one that
/// it has copied from a block comment, but the last is always its own.
llvm::StringRef lastLineEnding(llvm::StringRef text) {
  text = text.take_front(text.find_last_of("\r\n") + 1);
  if (text.empty())
    return "\n";
  return text.take_back(text.ends_with("\r\n") ? 2 : 1);
}

} // namespace

std::optional<std::string> formatSource(const SourceFile &source, Diagnostics &diagnostics) {
  size_t earlierErrors = diagnostics.errorCount();
  syntax::parseFile(source, diagnostics);
  if (diagnostics.errorCount() > earlierErrors)
    return std::nullopt;

  std::vector<format::Piece> pieces = format::splitIntoPieces(source);
  std::string text =
      format::joinLines(format::layOut(pieces, source.text), lastLineEnding(source.text));
  // The text will replace the user's file, so it is read again first.
  if (text != source.text && !format::hasPieces(Sources().add(source.name, text), pieces)) {
    diagnostics.report(Code::Internal, source.loc(0, 0), "formatting would change the tokens");
    return std::nullopt;
  }
  return text;
}

} // namespace parley
