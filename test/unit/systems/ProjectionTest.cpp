// `projection` and `realizable` against every way of putting the parts of a chart's scenarios
// together.

#include "test/support/Examine.h"
#include "test/support/NaiveSystem.h"
#include "test/support/ShortScenarios.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

constexpr size_t longestScenario = 10;

/// The short scenarios in which each process does what it does in one of `scenarios`.
std::set<Scenario> mixturesOf(const std::set<Scenario> &scenarios, const ChartOptions &options) {
  std::set<Scenario> mixtures = {Scenario(options.processes)};
  for (unsigned process = 0; process < options.processes; ++process) {
    std::set<Scenario> longer;
    for (Scenario mixture : mixtures) {
      for (const Scenario &scenario : scenarios) {
        mixture[process] = scenario[process];
        if (countEvents(mixture) <= longestScenario)
          longer.insert(mixture);
      }
    }
    mixtures = std::move(longer);
  }
  std::erase_if(mixtures, [&](const Scenario &mixture) { return !leastBoundOf(mixture, options); });
  return mixtures;
}

void compareProjection(const std::string &text, const ChartOptions &options,
                       std::set<Verdict> &verdicts) {
  constexpr size_t mostScenarios = 40;
  Model model(text);
  Language language = scenariosOf(readChart(text, "G"), options, longestScenario);
  if (language.isExhausted || language.scenarios.size() > mostScenarios ||
      model.check("cooperative(G)").verdict != Verdict::Holds)
    return leaveOut();
  NaiveSystem naive(model.object("projection(G)"), model.query(),
                    {.states = 500, .channel = longestScenario / 2});
  std::set<Scenario> projected =
      shortScenariosOf(naive.runs(true), longestScenario, model.module().vocabulary, options);
  std::set<Scenario> mixtures = mixturesOf(language.scenarios, options);
  bool isRefuted = naive.hasDeadlock() || !std::ranges::includes(language.scenarios, mixtures);

  if (!language.isWhole || !naive.exact) {
    EXPECT_TRUE(!naive.exact || std::ranges::includes(projected, mixtures));
    EXPECT_FALSE(isRefuted && model.check("realizable(G)").verdict == Verdict::Holds);
    return;
  }
  EXPECT_TRUE(projected == mixtures);
  Outcome outcome = model.check("realizable(G)");
  verdicts.insert(outcome.verdict);
  // A mixture can be longer than every scenario of the chart.
  if (isRefuted || !outcome.witness || outcome.witness->steps.size() <= longestScenario) {
    EXPECT_EQ(outcome.verdict, isRefuted ? Verdict::Fails : Verdict::Holds) << outcome.message;
  }
}

TEST(Projection, AndRealizabilityAgreeWithEveryMixture) {
  std::set<Verdict> verdicts;
  for (uint64_t seed : seeds(200)) {
    Random random(seed);
    ChartOptions options = {.processes = random.between(2, 3),
                            .length = 2,
                            .depth = random.between(1, 2),
                            .perMessage = random.percent(25)};
    Chart chart = randomChart(random, options);
    if (seed % 2 == 0)
      chart = {Chart::Kind::Sequence,
               {},
               {{Chart::Kind::Choice, {}, {chart, randomChart(random, options)}}}};
    examine(seed, options.declarations(), chart.text("G"),
            [&](const std::string &text) { compareProjection(text, options, verdicts); });
  }
  EXPECT_VARIETY(verdicts.contains(Verdict::Holds) && verdicts.contains(Verdict::Fails));
}

} // namespace
} // namespace parley::test
