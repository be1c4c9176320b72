// Line breaks in text. `StringRef::find_first_of` builds a table on each call, which costs more
// than the search in a short text.

#pragma once

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace parley {

inline bool isLineBreak(char character) { return character == '\n' || character == '\r'; }
inline bool hasLineBreak(llvm::StringRef text) { return llvm::any_of(text, isLineBreak); }

inline llvm::StringRef firstLineOf(llvm::StringRef text) {
  return text.take_front(llvm::find_if(text, isLineBreak) - text.begin());
}
/// What follows the last line break.
inline llvm::StringRef lastLineOf(llvm::StringRef text) {
  return text.take_back(llvm::find_if(llvm::reverse(text), isLineBreak) - text.rbegin());
}

} // namespace parley
