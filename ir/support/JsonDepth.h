// LLVM's JSON parser recurses without a limit, so text from outside is measured first.

#pragma once

#include "llvm/ADT/StringRef.h"

namespace parley {

/// The most arrays and objects that are open at once. The text need not be valid.
inline size_t depthOfJson(llvm::StringRef text) {
  size_t depth = 0;
  size_t deepest = 0;
  bool inString = false;
  for (size_t at = 0; at < text.size(); ++at) {
    char c = text[at];
    if (c == '"')
      inString = !inString;
    else if (inString)
      at += c == '\\';
    else if (c == '[' || c == '{')
      deepest = std::max(deepest, ++depth);
    else if (c == ']' || c == '}')
      depth -= depth > 0;
  }
  return deepest;
}

} // namespace parley
