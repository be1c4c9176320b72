#include "ir/support/Display.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

namespace parley {
namespace {

Glyph standIn(llvm::StringRef prefix, unsigned number, unsigned digits, unsigned size) {
  std::string hex = llvm::utohexstr(number);
  hex.insert(0, digits - std::min<size_t>(digits, hex.size()), '0');
  std::string shown = ("<" + prefix + hex + ">").str();
  return {shown, unsigned(shown.size()), size};
}

} // namespace

Glyph firstGlyph(llvm::StringRef text) {
  if (llvm::isPrint(text.front()))
    return {std::string(1, text.front()), 1, 1};
  const llvm::UTF8 *next = text.bytes_begin();
  llvm::UTF32 character = 0;
  if (llvm::convertUTF8Sequence(&next, text.bytes_end(), &character, llvm::strictConversion) !=
      llvm::conversionOK)
    return standIn("", *text.bytes_begin(), 2, 1);
  llvm::StringRef bytes = text.take_front(next - text.bytes_begin());
  int width = llvm::sys::unicode::columnWidthUTF8(bytes);
  if (width < 0)
    return standIn("U+", character, 4, bytes.size());
  return {bytes.str(), unsigned(width), unsigned(bytes.size())};
}

std::string visible(llvm::StringRef text) {
  std::string shown;
  while (!text.empty()) {
    if (llvm::StringRef("\t\r\n").contains(text.front())) {
      shown += ' ';
      text = text.ltrim(" \t\r\n");
      continue;
    }
    Glyph glyph = firstGlyph(text);
    shown += glyph.shown;
    text = text.drop_front(glyph.size);
  }
  return shown;
}

unsigned widthOf(llvm::StringRef text) {
  int width = llvm::isASCII(text) ? -1 : llvm::sys::unicode::columnWidthUTF8(text);
  return width < 0 ? text.size() : width;
}

std::string shorten(llvm::StringRef text, unsigned width) {
  if (widthOf(text) <= width)
    return text.str();
  constexpr llvm::StringLiteral ellipsis = "...";
  std::string kept;
  for (unsigned used = ellipsis.size();;) {
    Glyph glyph = firstGlyph(text.drop_front(kept.size()));
    used += glyph.width;
    if (used > width)
      return kept + ellipsis.str();
    kept += glyph.shown;
  }
}

} // namespace parley
