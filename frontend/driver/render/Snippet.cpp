#include "frontend/driver/render/Snippet.h"

#include "ir/support/Display.h"

#include "llvm/Support/Format.h"

namespace parley {
namespace {

constexpr unsigned tabStop = 8;
/// A longer line is cut to a window of this many columns around the caret.
constexpr size_t windowWidth = 120;
constexpr size_t bytesBeforeCaret = 60;
/// A range of more lines shows only its first.
constexpr unsigned mostLines = 4;
constexpr llvm::StringLiteral ellipsis = "...";

/// A line as it is shown, and the marks under it, one for each column.
struct MarkedLine {
  std::string text;
  std::string marks;
};

/// Lays out `line` from the byte `first` until the window is full, marking `[begin, end)`. Returns
/// the byte that it stopped at.
size_t layOut(llvm::StringRef line, size_t first, size_t begin, size_t end, MarkedLine &marked) {
  marked.text = first > 0 ? ellipsis : "";
  marked.marks.assign(marked.text.size(), ' ');
  size_t offset = first;
  while (offset < line.size() && marked.marks.size() < windowWidth) {
    Glyph glyph = firstGlyph(line.drop_front(offset));
    if (line[offset] == '\t') {
      glyph.width = tabStop - marked.marks.size() % tabStop;
      glyph.shown.assign(glyph.width, ' ');
    }
    marked.text += glyph.shown;
    marked.marks.append(glyph.width, begin < offset + glyph.size && offset < end ? '~' : ' ');
    offset += glyph.size;
  }
  return offset;
}

/// Marks at least one column, which may be the one after the line's end.
MarkedLine markLine(llvm::StringRef line, size_t begin, size_t end) {
  end = std::max(end, begin + 1);
  MarkedLine marked;
  size_t stop = layOut(line, 0, begin, end, marked);
  // Tabs and stand-ins are wide, so the first window that is tried may not reach the caret.
  for (size_t lead = bytesBeforeCaret; stop < std::min(begin + lead / 4 + 1, line.size());
       lead /= 2) {
    size_t first = begin - std::min(begin, lead);
    for (int skipped = 0; skipped < 3 && first < begin && (line[first] & 0xC0) == 0x80; ++skipped)
      ++first;
    stop = layOut(line, first, begin, end, marked);
  }
  if (stop < line.size())
    marked.text += ellipsis;
  size_t lastMark = marked.marks.rfind('~');
  if (lastMark == std::string::npos)
    marked.marks += '~';
  else
    marked.marks.resize(lastMark + 1);
  return marked;
}

} // namespace

void printSnippet(Loc loc, const Sources &sources, llvm::raw_ostream &out, uint64_t linesBefore) {
  TextPosition first = sources.position(loc);
  const SourceFile &file = *first.file;
  size_t end = std::clamp<size_t>(loc.end, loc.begin, file.base + file.text.size()) - file.base;
  unsigned lastLine = llvm::lower_bound(file.lineStarts, end) - file.lineStarts.begin();
  if (lastLine < first.line || lastLine - first.line >= mostLines)
    lastLine = first.line;
  unsigned gutter = std::max<size_t>(4, std::to_string(linesBefore + lastLine).size()) + 1;

  for (unsigned number = first.line; number <= lastLine; ++number) {
    size_t lineStart = file.lineStarts[number - 1];
    llvm::StringRef line = sources.position(file.loc(lineStart, lineStart)).lineText;
    bool isFirst = number == first.line;
    size_t begin = isFirst ? first.lineOffset : line.size() - line.ltrim().size();
    MarkedLine marked = markLine(line, begin, std::min(end - lineStart, line.rtrim().size()));
    out << llvm::format_decimal(int64_t(linesBefore + number), gutter) << " |"
        << (line.empty() ? "" : " ") << marked.text << "\n";
    if (isFirst)
      marked.marks[marked.marks.find('~')] = '^';
    else if (begin == line.size())
      continue;
    out.indent(gutter) << " | ";
    out.changeColor(llvm::raw_ostream::GREEN, true) << marked.marks;
    out.resetColor() << "\n";
  }
}

} // namespace parley
