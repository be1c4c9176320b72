// The positions that a thread can pick, as far as silent recursion lets them be listed.

#pragma once

#include "ir/system/Positions.h"

namespace parley::simulate {

class Outlook {
public:
  Outlook(const Frames &frames, Budget &budget) : frames(frames), budget(budget) {}

  std::vector<Position> positionsOf(ProcessId process, const Stack &stack);
  /// Empty until some position has been left out.
  llvm::StringRef doubt() const {
    return isPartial ? "a thread can call ever deeper without taking a step" : "";
  }

private:
  const Frames &frames;
  Budget &budget;
  bool isPartial = false;
};

} // namespace parley::simulate
