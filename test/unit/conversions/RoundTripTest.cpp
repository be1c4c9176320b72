// Random cooperative graphs keep their scenarios on the way to machines, to a formula, and back.

#include "Samples.h"
#include "test/support/Examine.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

/// Calls `visit` with a file that has `G`, and `K`, its least bound.
void forEachCooperativeGraph(size_t count, llvm::function_ref<void(const std::string &)> visit) {
  for (uint64_t seed : seeds(count)) {
    Random random(seed);
    std::string file = randomGraphFile(random);
    while (Model(file).check("cooperative(G)").verdict != Verdict::Holds)
      file = randomGraphFile(random);
    examine(seed, file, [&](const std::string &text) {
      Model model(text);
      ASSERT_EQ(model.check("cooperative(G)").verdict, Verdict::Holds);
      int64_t bound = model.check("exists_bounded(G)").value.value_or(1);
      visit(text + "const K = " + std::to_string(bound) + ";\n");
    });
  }
}

TEST(RoundTrip, GraphToSystemToGraph) {
  forEachCooperativeGraph(20, [](std::string file) {
    Model direct(file);
    expectHolds(direct, "equal(scenarios(implementation(G), K), G)");
    file += shownAs("S", "implementation(G)", file);
    Model shown(file + shownAs("H", "scenarios(S, K)", file));
    expectHolds(shown, "cooperative(H)");
    expectHolds(shown, "equal(H, G)");
  });
}

TEST(RoundTrip, GraphToSystemToFormulaToGraph) {
  // Once it is printed, nothing helps to decide a sentence, so only short ones are read again.
  constexpr size_t longestText = 8'000;
  size_t readAgain = 0;
  forEachCooperativeGraph(20, [&](std::string file) {
    file += shownAs("S", "implementation(G)", file);
    Model direct(file);
    for (std::string sentence : {"sentence(S)", "sentence(S, K)"}) {
      expectHolds(direct, "satisfies(G, " + sentence + ")");
      expectHolds(direct, "equal(scenarios(" + sentence + ", K), G)");
      std::string printed = shownAs("F", sentence, file);
      if (printed.size() > longestText)
        continue;
      ++readAgain;
      Model shown(file + printed);
      expectHolds(shown, "satisfies(G, F)");
      expectHolds(shown, "equal(scenarios(F, K, G), G)");
    }
  });
  EXPECT_VARIETY(readAgain >= seeds(20).size());
}

TEST(RoundTrip, SchedulesSurvivePrinting) {
  forEachCooperativeGraph(20, [](const std::string &file) {
    Model shown(file + shownAs("Words", "schedules(G, K)", file));
    expectHolds(shown, "equal(Words, schedules(G, K))");
  });
}

} // namespace
} // namespace parley::test
