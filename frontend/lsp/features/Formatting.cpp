#include "frontend/format/Format.h"
#include "frontend/lsp/features/Features.h"

namespace parley::lsp {

json::Value format(const Request &request) {
  const SourceFile &file = request.file();
  Diagnostics alreadyShown;
  std::optional<std::string> formatted = formatSource(file, alreadyShown, *request.files.budget);
  if (!formatted)
    return nullptr;
  if (*formatted == file.text)
    return json::Array();

  // Lines that stay as they are at either end keep the editor's cursor and marks.
  size_t shorter = std::min(file.text.size(), formatted->size());
  size_t sameAtStart = std::ranges::mismatch(file.text, *formatted).in1 - file.text.begin();
  size_t sameAtEnd = std::mismatch(file.text.rbegin(), file.text.rbegin() + (shorter - sameAtStart),
                                   formatted->rbegin())
                         .first -
                     file.text.rbegin();
  size_t begin = *std::prev(llvm::upper_bound(file.lineStarts, sameAtStart));
  auto nextLine = llvm::upper_bound(file.lineStarts, file.text.size() - sameAtEnd);
  size_t end = nextLine == file.lineStarts.end() ? file.text.size() : *nextLine;
  llvm::StringRef replacement =
      llvm::StringRef(*formatted).drop_front(begin).drop_back(file.text.size() - end);
  return json::Array{
      TextEdit{request.index.places.rangeOf(file.loc(begin, end)), replacement.str()}};
}

} // namespace parley::lsp
