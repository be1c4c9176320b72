// The plain text of labels and names, without the markup that tells a tool how to draw them.

#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace parley {

/// Knows `<br>`, the tags for styles of text, `wrap:`, and entities such as `#59;` and `#quot;`.
std::string decodeMermaid(llvm::StringRef text);

/// Knows `\n`, the tags for styles of text, escapes with `~`, `<U+003B>` and `&#59;`.
std::string decodePlantUml(llvm::StringRef text);

/// Knows the quotes around the text, `\"` and `\n`.
std::string decodeMscgen(llvm::StringRef text);

} // namespace parley
