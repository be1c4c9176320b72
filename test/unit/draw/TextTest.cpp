#include "backend/draw/Text.h"

#include <gtest/gtest.h>

namespace parley::draw {
namespace {

using Texts = std::vector<std::string>;

Texts linesOf(llvm::StringRef text, int maxWidth) {
  Texts texts;
  for (const Line &line : wrap(text, maxWidth))
    texts.push_back(line.text);
  return texts;
}

TEST(Text, BreaksWhereAReaderWould) {
  EXPECT_EQ(linesOf("one\ntwo", 500), (Texts{"one", "two"}));
  EXPECT_EQ(linesOf("open the door", 60), (Texts{"open the", "door"}));
  EXPECT_EQ(linesOf("session_expired", 70), (Texts{"session_", "expired"}));
  EXPECT_EQ(linesOf("sessionExpired", 70), (Texts{"session", "Expired"}));
  EXPECT_EQ(linesOf("0000000000", 50), (Texts{"000000", "0000"}));
  EXPECT_EQ(linesOf("请求已经。完成", 55), (Texts{"请求已", "经。完成"}));
}

TEST(Text, KeepsTogetherWhatReadsAsOneCharacter) {
  std::string family = "👨\u200D👩\u200D👧";
  EXPECT_EQ(linesOf(family + "👍🏽🇩🇪🇫🇷e\u0301", 1), (Texts{family, "👍🏽", "🇩🇪", "🇫🇷", "e\u0301"}));
}

TEST(Text, SpellsOutWhatAViewerWouldObeyOrRefuse) {
  EXPECT_EQ(linesOf("a\x1B\uFFFF\xFF", 500), (Texts{"a<U+001B><U+FFFF><FF>"}));
}

TEST(Text, TakesItsDirectionFromTheFirstLetter) {
  EXPECT_TRUE(wrap("1. שלום world", 500).front().rightToLeft);
  EXPECT_FALSE(wrap("say שלום", 500).front().rightToLeft);
}

} // namespace
} // namespace parley::draw
