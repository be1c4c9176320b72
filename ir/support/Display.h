// Text as a terminal shows it: wide and combining characters measured, and characters that it would
// obey or hide spelt out.

#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace parley {

/// One character, or one byte that is not UTF-8.
struct Glyph {
  /// The character itself, or a stand-in such as `<U+001B>` or `<FF>`.
  std::string shown;
  unsigned width;
  /// The bytes of the original that it stands for.
  unsigned size;
};

/// `text` must not be empty.
Glyph firstGlyph(llvm::StringRef text);

/// The text on one line, with stand-ins.
std::string visible(llvm::StringRef text);
/// In columns. Text that is not visible counts one for each byte.
unsigned widthOf(llvm::StringRef text);
/// Takes visible text. Ends in "..." if it had to be cut to fit.
std::string shorten(llvm::StringRef text, unsigned width);

} // namespace parley
