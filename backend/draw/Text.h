// Users' text in a picture: measured, broken into lines, and escaped.
//
// The reader's viewer picks the font, so widths are estimates for a Helvetica-like one.

#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace parley::draw {

/// In pixels, as all lengths are.
constexpr int fontSize = 13;
constexpr llvm::StringLiteral fontFamily = "Helvetica, Arial, Liberation Sans, sans-serif";

struct Line {
  /// Has stand-ins such as `<U+001B>` for characters that a viewer would hide, obey or refuse.
  std::string text;
  int width = 0;
  /// Whether its paragraph begins in a script that is written from the right.
  bool rightToLeft = false;
};

/// Breaks at newlines, and where needed at spaces, between ideographs, or else inside a word.
std::vector<Line> wrap(llvm::StringRef text, int maxWidth);

/// Parley source without the backticks around its names, which a picture does not need.
std::string bare(std::string source);

/// Keeps a name that is written from the right from changing places with the words around it.
std::string isolate(llvm::StringRef name);

/// For text and attribute values in SVG and HTML.
std::string escapeXml(llvm::StringRef text);

} // namespace parley::draw
