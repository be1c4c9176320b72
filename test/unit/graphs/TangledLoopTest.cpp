// `safe` where a branch of `par` loops while it waits for another, against brute force.

#include "TangledLoops.h"
#include "test/support/Examine.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

void compareTangledSafety(const std::string &text, const ChartOptions &options) {
  Verdict verdict = Model(text).check("safe(G)").verdict;
  Chart chart = readChart(text, "G");
  Language language = scenariosOf(chart, options, 16);
  // The shortest fault may take several rounds.
  for (size_t longest = 24; language.isSafe && verdict == Verdict::Fails && longest < 50;
       longest += 8)
    language = scenariosOf(chart, options, longest);
  if (language.isSafe && language.isExhausted)
    return leaveOut();
  EXPECT_EQ(verdict, language.isSafe ? Verdict::Holds : Verdict::Fails);
}

TEST(Scenarios, SafetyOfTangledLoops) {
  for (uint64_t seed : seeds(100)) {
    Random random(seed);
    ChartOptions options = tangledLoopOptions(random);
    options.slips = random.percent(20) ? 10U : 0;
    examine(seed, options.declarations(), randomTangledLoop(random, options).text("G"),
            [&](const std::string &text) { compareTangledSafety(text, options); });
  }
}

} // namespace
} // namespace parley::test
