#include "ir/source/Sources.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>

namespace parley {
namespace {

constexpr size_t bytesInBlock = 128;

size_t countCodePoints(llvm::StringRef text) {
  return llvm::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

size_t countCodePointsBefore(size_t offset, const SourceFile &file) {
  llvm::StringRef rest = llvm::StringRef(file.text).slice(offset - offset % bytesInBlock, offset);
  return file.codePointsBefore[offset / bytesInBlock] + countCodePoints(rest);
}

} // namespace

const SourceFile &Sources::add(llvm::StringRef name, llvm::StringRef text) {
  text.consume_front("\xEF\xBB\xBF");
  SourceFile &file = all.emplace_back(SourceFile{name.str(), text.str(), nextBase, {0}, {0}});
  // One more address, so that the end of a file has a location of its own.
  nextBase += text.size() + 1;
  for (size_t offset = 0; offset < text.size(); ++offset) {
    bool loneReturn = text[offset] == '\r' && !text.substr(offset + 1).starts_with("\n");
    if (text[offset] == '\n' || loneReturn)
      file.lineStarts.push_back(offset + 1);
  }
  for (; text.size() >= bytesInBlock; text = text.drop_front(bytesInBlock))
    file.codePointsBefore.push_back(file.codePointsBefore.back() +
                                    countCodePoints(text.take_front(bytesInBlock)));
  return file;
}

const SourceFile &Sources::fileOf(Loc loc) const {
  return *std::prev(std::ranges::upper_bound(all, loc.begin, {}, &SourceFile::base));
}

TextPosition Sources::position(Loc loc) const {
  const SourceFile &file = fileOf(loc);
  uint32_t offset = loc.begin - file.base;
  auto nextLine = llvm::upper_bound(file.lineStarts, offset);
  uint32_t lineStart = *std::prev(nextLine);
  size_t lineEnd = nextLine == file.lineStarts.end() ? file.text.size() : *nextLine;
  llvm::StringRef line = llvm::StringRef(file.text).slice(lineStart, lineEnd).rtrim("\r\n");

  llvm::StringRef before = line.take_front(offset - lineStart);
  size_t column = countCodePointsBefore(lineStart + before.size(), file) -
                  countCodePointsBefore(lineStart, file);
  return {.file = &file,
          .line = unsigned(nextLine - file.lineStarts.begin()),
          .column = unsigned(column) + 1,
          .lineText = line,
          .lineOffset = before.size()};
}

llvm::StringRef Sources::text(Loc loc) const {
  const SourceFile &file = fileOf(loc);
  return llvm::StringRef(file.text).slice(loc.begin - file.base, loc.end - file.base);
}

} // namespace parley
