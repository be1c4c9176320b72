// White space in text that people paste. A web page gives them no-break spaces, which look like any
// other.

#pragma once

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"

namespace parley {

constexpr llvm::StringLiteral noBreakSpace = "\u00A0";

inline bool startsWithSpace(llvm::StringRef text) {
  return !text.empty() && (llvm::isSpace(text.front()) || text.starts_with(noBreakSpace));
}

inline llvm::StringRef trimLeadingSpaces(llvm::StringRef text) {
  while (startsWithSpace(text))
    text = text.drop_front(llvm::isSpace(text.front()) ? 1 : noBreakSpace.size());
  return text;
}

inline llvm::StringRef trimSpaces(llvm::StringRef text) {
  while (!text.empty() && (llvm::isSpace(text.back()) || text.ends_with(noBreakSpace)))
    text = text.drop_back(llvm::isSpace(text.back()) ? 1 : noBreakSpace.size());
  return trimLeadingSpaces(text);
}

} // namespace parley
