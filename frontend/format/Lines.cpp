#include "frontend/format/Lines.h"

#include "ir/support/Display.h"
#include "ir/support/LineBreaks.h"

#include "llvm/ADT/ArrayRef.h"

namespace parley::format {
namespace {

constexpr size_t spaceBeforeRemark = 2;
/// Longer code does not move the remarks of its neighbours, or one line could pad thousands.
constexpr size_t widestAligned = 70;

/// A comment in the code can have line breaks.
size_t endColumn(const Line &line) { return widthOf(lastLineOf(line.code)); }

/// The lines at the front whose remarks share a column.
llvm::ArrayRef<Line> firstGroup(llvm::ArrayRef<Line> lines) {
  bool isWide = endColumn(lines.front()) > widestAligned;
  size_t others = lines.drop_front()
                      .take_while([&](const Line &line) {
                        bool fits = isWide ? line.code.empty() : endColumn(line) <= widestAligned;
                        return !line.remark.empty() && fits;
                      })
                      .size();
  return lines.take_front(1 + others);
}

} // namespace

std::string joinLines(const std::vector<Line> &lines, llvm::StringRef lineEnding,
                      const Budget &budget) {
  std::string text;
  for (llvm::ArrayRef<Line> rest = lines; !rest.empty();) {
    budget.check();
    if (rest.front().remark.empty()) {
      text.append(rest.consume_front().code).append(lineEnding);
      continue;
    }
    llvm::ArrayRef<Line> group = firstGroup(rest);
    size_t column = 0;
    for (const Line &line : group)
      column = std::max(column, endColumn(line) + spaceBeforeRemark);
    for (const Line &line : group)
      text.append(line.code)
          .append(column - endColumn(line), ' ')
          .append(line.remark)
          .append(lineEnding);
    rest = rest.drop_front(group.size());
  }
  return text;
}

} // namespace parley::format
