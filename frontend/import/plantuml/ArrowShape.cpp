#include "frontend/import/plantuml/ArrowShape.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::plantuml {

ArrowShape::ArrowShape(llvm::StringRef written) {
  // PlantUML takes the dash that a word processor puts for a hyphen.
  llvm::SmallVector<llvm::StringRef> pieces;
  written.split(pieces, "\u2013");
  std::string plain = llvm::join(pieces, "-");
  llvm::StringRef arrow = plain;
  llvm::StringRef left = arrow.take_until([](char c) { return c == '-'; });
  llvm::StringRef right = arrow.rsplit('-').second;
  // A style in brackets may stand on either side of the dashes.
  if (left.ends_with("]") && left.size() > 1)
    left = left.rsplit('[').first;
  if (right.starts_with("[") && right.size() > 1)
    right = right.split(']').second;
  auto has = [](llvm::StringRef side, llvm::StringRef signs) {
    return side.find_first_of(signs) != llvm::StringRef::npos;
  };
  bool hasLeftHead = has(left, "</\\");
  bool hasRightHead = has(right, ">/\\");
  isReversed = hasLeftHead && !hasRightHead;
  isTwoWay = hasLeftHead && hasRightHead;
  isLost = has(isReversed ? left : right, "xX");
  isDotted = arrow.count('-') > 1 || arrow.contains("dashed") || arrow.contains("dotted");
  isSlanted = arrow.contains('(');
  isHidden = arrow.contains_insensitive("hidden");
  hasLeftBorder = has(left, "[]?");
  hasRightBorder = has(right, "[]?");
}

} // namespace parley::plantuml
