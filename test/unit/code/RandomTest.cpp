// Printing and the search for runs, on seeded random systems.

#include "backend/automata/Basics.h"
#include "backend/automata/Minimize.h"
#include "backend/replay/SystemRun.h"
#include "backend/replay/SystemWords.h"
#include "test/support/Examine.h"
#include "test/support/Model.h"
#include "test/support/NaiveSystem.h"
#include "test/support/RandomSystem.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

constexpr NaiveLimits limits = {.within = 2, .states = 1500};

std::string anySystem(uint64_t seed) {
  SystemKnobs knobs = SystemKnobs::finite(seed);
  knobs.recursion = seed % 7 == 0;
  knobs.spawn = knobs.join = seed % 5 == 0;
  return randomSystem(seed, knobs);
}

/// What can be seen of a system from outside, or nothing if it is too large.
std::optional<std::vector<size_t>> behaviourOf(Model &model) {
  Query query = model.query();
  NaiveSystem naive(model.object("S"), query, limits);
  if (!naive.exact)
    return std::nullopt;
  return std::vector<size_t>{naive.hasRuntimeError(), naive.hasDeadlock(), naive.hasRace(),
                             minimize(naive.runs(true), query.budget).size(),
                             minimize(naive.runs(false), query.budget).size()};
}

TEST(Printing, KeepsTheMeaning) {
  size_t compared = 0;
  for (uint64_t seed : seeds(150)) {
    examine(seed, anySystem(seed), [&](const std::string &text) {
      Model original(text);
      Model printed(original.show("S"));
      EXPECT_EQ(printed.show("S"), original.show("S"));
      auto before = behaviourOf(original);
      auto after = before ? behaviourOf(printed) : std::nullopt;
      if (!after)
        return leaveOut();
      EXPECT_EQ(before, after);
      ++compared;
    });
  }
  EXPECT_VARIETY(compared > 0);
}

TEST(FindRun, FindsCompleteRunsThatReplay) {
  size_t found = 0;
  for (uint64_t seed : seeds(150)) {
    examine(seed, anySystem(seed), [&](const std::string &text) {
      Model model(text);
      ObjectId system = model.object("S");
      Nfa runs = NaiveSystem(system, model.query(), limits).runs(/*complete=*/true);
      std::optional<Path> path = shortestAccepted(runs);
      if (!path)
        return leaveOut();
      std::vector<EventId> events;
      for (Letter letter : wordOf(*path))
        events.emplace_back(letter);
      plain::SystemRun run(system, model.query());
      auto moves = findRun(run.interpreter, events, /*complete=*/true);
      ASSERT_TRUE(moves);
      EXPECT_TRUE(run.take(*moves));
      EXPECT_TRUE(isComplete(run.interpreter, run.configuration));
      ++found;
    });
  }
  EXPECT_VARIETY(found > 0);
}

} // namespace
} // namespace parley::test
