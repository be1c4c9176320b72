#include "frontend/driver/Commands.h"

#include "frontend/format/Format.h"
#include "frontend/import/Import.h"
#include "ir/source/Files.h"
#include "ir/support/Text.h"

namespace parley {
namespace {

/// Points at the first difference, and shows how that line should read.
Diagnostic describeDifference(const SourceFile &source, llvm::StringRef formatted) {
  auto [written, wanted] = std::ranges::mismatch(source.text, formatted);
  size_t offset = written - source.text.begin();
  size_t lineStart = formatted.take_front(offset).find_last_of("\r\n") + 1;
  llvm::StringRef line = formatted.slice(lineStart, formatted.find_first_of("\r\n", offset));

  Diagnostic difference = {Code::Unformatted, source.loc(offset, offset),
                           "'parley fmt' would change this file, first here"};
  if (!line.empty())
    difference.note({}, "the line would be " + quote(line));
  return difference;
}

void formatFile(llvm::StringRef path, bool onlyCheck, Compilation &compilation,
                const Budget &budget) {
  Diagnostics &diagnostics = compilation.diagnostics;
  std::unique_ptr<llvm::MemoryBuffer> file = readFile(path, {}, diagnostics, budget);
  if (!file)
    return;
  const SourceFile *source =
      addSource(file->getBufferIdentifier(), file->getBuffer(), compilation.sources, diagnostics);
  if (!source)
    return;
  if (isForeign(*source)) {
    diagnostics.report(Code::Usage, {}, quote(path) + " is not Parley source, so it is left alone");
    return;
  }
  std::optional<std::string> formatted = formatSource(*source, diagnostics, budget);
  if (!formatted)
    return;

  bool differs = *formatted != source->text;
  if (onlyCheck) {
    if (differs)
      diagnostics.add(describeDifference(*source, *formatted));
  } else if (differs || path == "-") {
    llvm::StringRef byteOrderMark = file->getBuffer().drop_back(source->text.size());
    if (std::optional<Diagnostic> failure = writeFile(path, byteOrderMark.str() + *formatted))
      diagnostics.add(*failure);
  }
}

} // namespace

void runFmt(Session &session, llvm::StringRef path) {
  session.read([&](const Budget &budget) {
    formatFile(path, session.options.onlyCheck, session.compilation, budget);
  });
  session.reportInput();
}

} // namespace parley
