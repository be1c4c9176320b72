// What the signs of one of PlantUML's arrows say, as in `<<--` or `-[#red]>x`.

#pragma once

#include "llvm/ADT/StringRef.h"

namespace parley::plantuml {

struct ArrowShape {
  explicit ArrowShape(llvm::StringRef written);

  /// Whether its only head is on the left.
  bool isReversed;
  bool isTwoWay;
  /// Whether it ends in a cross.
  bool isLost;
  bool isDotted;
  bool isSlanted;
  bool isHidden;
  /// Whether the diagram's edge takes the place of a participant on that side.
  bool hasLeftBorder;
  bool hasRightBorder;
};

} // namespace parley::plantuml
