#include "frontend/driver/render/Snippet.h"
#include "ir/support/Display.h"

#include <gtest/gtest.h>

namespace parley {
namespace {

/// The snippet for the range `marked`, in a file that has `before` and `after` around it.
std::string snippet(const std::string &before, const std::string &marked,
                    const std::string &after) {
  Sources sources;
  const SourceFile &file = sources.add("a.parley", before + marked + after);
  std::string text = "\n";
  llvm::raw_string_ostream out(text);
  printSnippet(file.loc(before.size(), before.size() + marked.size()), sources, out);
  return text;
}

TEST(Snippet, MarksTheRange) {
  EXPECT_EQ(snippet("first\r\nassert ", "safe(G)", ";\r\nlast"), R"(
    2 | assert safe(G);
      |        ^~~~~~~
)");
}

TEST(Snippet, MeasuresTabsAndWideAndCombiningCharacters) {
  EXPECT_EQ(snippet("a\t客户 e\u0301 ", "服务\tx", ";"),
            "\n"
            "    1 | a       客户 e\u0301 服务     x;\n"
            "      |                ^~~~~~~~~~\n");
}

TEST(Snippet, SpellsOutWhatATerminalWouldObey) {
  EXPECT_EQ(snippet("\x1b[2J\xff ", "x", ""), R"(
    1 | <U+001B>[2J<FF> x
      |                 ^
)");
  // In UTF-8, the override that makes text run from right to left.
  EXPECT_EQ(visible(std::string{'a', '\xe2', '\x80', '\xae', '\n', ' ', 'b'}), "a<U+202E> b");
}

TEST(Snippet, PointsPastTheEnd) {
  EXPECT_EQ(snippet("process A", "", "\n"), "\n    1 | process A\n      |          ^\n");
  EXPECT_EQ(snippet("a\n", "", ""), "\n    2 |\n      | ^\n");
}

TEST(Snippet, ShowsAShortRangeWhole) {
  EXPECT_EQ(snippet("x ", "loop {\n\n  a;\n}", " y"), R"(
    1 | x loop {
      |   ^~~~~~
    2 |
    3 |   a;
      |   ~~
    4 | } y
      | ~
)");
  EXPECT_EQ(snippet("", "loop {\na;\nb;\nc;\n}", ""), "\n    1 | loop {\n      | ^~~~~~\n");
}

TEST(Snippet, WidensTheGutter) {
  EXPECT_EQ(snippet(std::string(99'999, '\n'), "x", ""), "\n 100000 | x\n        | ^\n");
}

TEST(Snippet, KeepsTheCaretInTheWindowOfALongLine) {
  for (std::string filler : {"a", "\t", "客", "\x01", "\x80", "e\u0301"}) {
    std::string padding;
    for (int count = 0; count < 300; ++count, padding += filler) {
      std::string text = snippet(padding, "X", padding);
      auto [line, marks] = llvm::StringRef(text).drop_front().split('\n');
      ASSERT_EQ(widthOf(line.take_front(line.find('X'))), marks.find('^')) << text;
      ASSERT_LT(widthOf(line), 145U);
    }
  }
}

} // namespace
} // namespace parley
