#include "frontend/format/Format.h"

#include "frontend/format/Layout.h"
#include "ir/support/Limits.h"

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

std::optional<std::string> formatSource(const SourceFile &source, Diagnostics &diagnostics,
                                        const Budget &budget) {
  std::optional<std::vector<format::Piece>> pieces =
      format::splitIntoPieces(source, diagnostics, budget);
  if (!pieces)
    return std::nullopt;
  std::string text = format::joinLines(format::layOut(*pieces, source.text, budget),
                                       lastLineEnding(source.text), budget);
  // Deep blocks can grow a small file by their indentation, to one that could not be read again.
  if (text.size() > limits::fileSize) {
    diagnostics.report(Code::Limit, source.loc(0, 0),
                       "formatting would take this file past the limit of " +
                           llvm::Twine(limits::fileSize >> 20) + " MB");
    return std::nullopt;
  }
  // The text will replace the user's file, so it is read again first.
  if (text != source.text &&
      !format::hasPieces(Sources().add(source.name, text), *pieces, budget)) {
    diagnostics.report(Code::Internal, source.loc(0, 0), "formatting would change the tokens");
    return std::nullopt;
  }
  return text;
}

} // namespace parley
