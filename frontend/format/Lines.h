// The lines that the formatter writes, with the comments at their ends lined up.

#pragma once

#include "ir/support/Budget.h"

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace parley::format {

struct Line {
  /// With its indentation.
  std::string code;
  /// A `//` comment in the column to the right of the code.
  llvm::StringRef remark;
};

std::string joinLines(const std::vector<Line> &lines, llvm::StringRef lineEnding,
                      const Budget &budget);

} // namespace parley::format
