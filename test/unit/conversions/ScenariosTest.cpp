// `scenarios` and `schedules` against every interleaving, and against the meaning of formulas.

#include "Samples.h"
#include "backend/derive/NormalForm.h"
#include "backend/derive/Synchronous.h"
#include "backend/derive/SystemSchedules.h"
#include "backend/graphs/Compare.h"
#include "backend/replay/Scenario.h"
#include "backend/systems/Runs.h"
#include "test/support/Examine.h"
#include "test/support/NaiveSystem.h"
#include "test/support/RandomSystem.h"
#include "test/support/ShortScenarios.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

/// Counts in `rich` whether there was more than one schedule to compare.
void compareWithRuns(const std::string &file, int32_t bound, size_t &rich) {
  SCOPED_TRACE("bound " + std::to_string(bound));
  Model model(file);
  ObjectId system = model.object("S");
  NaiveLimits limits = {.states = 2'000};
  bool isMachines = passesMessagesOnly(system, model.query());
  if (isMachines)
    limits.within = bound;
  NaiveSystem naive(system, model.query(), limits);
  if (!naive.exact)
    return leaveOut();

  std::string arguments = "(S, " + std::to_string(bound) + ")";
  Outcome cooperative = model.check("cooperative(scenarios" + arguments + ")");
  if (!isMachines && cooperative.verdict == Verdict::Unknown)
    return leaveOut();
  EXPECT_EQ(cooperative.verdict, Verdict::Holds) << cooperative.message;
  expectHolds(model, "exists_bounded(scenarios" + arguments + ", " + std::to_string(bound) + ")");

  const Vocabulary &vocabulary = model.module().vocabulary;
  Words expected = reorder(shortWordsOf(naive.runs(/*complete=*/true)), bound, vocabulary);
  EXPECT_EQ(reorder(shortRunsOf(model, "scenarios" + arguments), bound, vocabulary), expected);
  EXPECT_EQ(shortWordsOfPattern(model, "schedules" + arguments), expected);
  expectHolds(model, "equal(schedules" + arguments + ", schedules(scenarios" + arguments + ", " +
                         std::to_string(bound) + "))");
  rich += expected.size() > 1;
}

TEST(Scenarios, OfMachinesAgreeWithEveryRun) {
  size_t rich = 0;
  for (uint64_t seed : seeds(200))
    examine(seed, randomMachinesFile(seed), [&](const std::string &text) {
      compareWithRuns(text, seed % 10 == 0 ? 0 : 1 + seed % 2, rich);
    });
  EXPECT_VARIETY(10 * rich > seeds(200).size());
}

TEST(Scenarios, OfThreadsAgreeWithEveryRun) {
  size_t rich = 0;
  for (uint64_t seed : seeds(200)) {
    SystemKnobs knobs = SystemKnobs::finite(seed);
    knobs.size = 3;
    knobs.recursion = seed % 7 == 0;
    knobs.spawn = knobs.join = seed % 5 == 0;
    examine(seed, randomSystem(seed, knobs),
            [&](const std::string &text) { compareWithRuns(text, 1 + seed % 2, rich); });
  }
  EXPECT_VARIETY(30 * rich > seeds(200).size());
}

TEST(Scenarios, OfSynchronousMachinesNeedOnlyArrows) {
  size_t compared = 0;
  for (uint64_t seed : seeds(200)) {
    SCOPED_TRACE(randomMachinesFile(seed));
    Model model(randomMachinesFile(seed));
    Query query = model.query();
    uint32_t bound = 1 + seed % 2;
    std::optional<SystemAutomata> automata = SystemAutomata::of(model.object("S"), query);
    if (!automata || !isSynchronous(*automata, bound, SIZE_MAX, query))
      continue;
    ++compared;
    SystemSchedules space(*automata, bound, query);
    EXPECT_FALSE(findOutside(
        normalSchedules(space, query.vocabulary(), query.budget),
        synchronousSchedules(space, SIZE_MAX, query.vocabulary(), query.budget).value(), query));
  }
  EXPECT_VARIETY(compared > 0);
}

/// A second schedule of a scenario could make a loop whose processes are not connected.
void expectEachScenarioOnce(const std::string &file, uint32_t bound) {
  Model model(file);
  Query query = model.query();
  std::optional<SystemAutomata> automata = SystemAutomata::of(model.object("S"), query);
  if (!automata)
    return leaveOut();
  const Vocabulary &vocabulary = query.vocabulary();
  SystemSchedules space(*automata, bound, query);
  for (const Nfa &kept : {normalSchedules(space, vocabulary, query.budget),
                          synchronousSchedules(space, SIZE_MAX, vocabulary, query.budget).value()})
    EXPECT_EQ(shortWordsOf(kept).size(), shortColumnsOf(kept, longestWord, vocabulary).size());
}

TEST(Scenarios, AreKeptOnceEach) {
  for (uint64_t seed : seeds(200))
    examine(seed, randomMachinesFile(seed),
            [&](const std::string &text) { expectEachScenarioOnce(text, 1 + seed % 2); });
}

TEST(Scenarios, OfIndependentActionsAreKeptOnceEach) {
  expectEachScenarioOnce(
      "process P, Q; action x; system S { process P { do x; } process Q { do x; } }", 1);
}

TEST(Scenarios, AreKeptOnceEachWhereTagsHideAChoice) {
  expectEachScenarioOnce(R"(
    process P, Q, R; message a; action x, y;
    system S {
      process P {
        choice { send a to Q with 0; opt { do x; } } or { send a to Q with 1; opt { do y; } }
        receive a from R;
      }
      process Q { receive a from P with _; }
      process R { send a to P; }
    })",
                         1);
}

TEST(Schedules, OfGraphsAreAllReorderings) {
  for (uint64_t seed : seeds(80)) {
    Random random(seed);
    std::string file = randomGraphFile(random);
    size_t bound = random.between(1, 2);
    examine(seed, file, [&](const std::string &text) {
      Model model(text);
      if (model.check("cooperative(G)").verdict != Verdict::Holds)
        return leaveOut();
      Words runs = shortRunsOf(model, "G");
      EXPECT_EQ(shortWordsOfPattern(model, "schedules(G, " + std::to_string(bound) + ")"),
                reorder(runs, bound, model.module().vocabulary));
    });
  }
}

/// Adds the short complete schedules within the bound that begin with `run`.
void addEverySchedule(Witness &run, size_t bound, const Vocabulary &vocabulary, Words &words) {
  Replay replayed = replay(run, vocabulary);
  if (!replayed.runs || replayed.peak > bound)
    return;
  if (replayed.complete) {
    auto events = llvm::map_range(run.steps, [](const Step &step) { return step.event; });
    words.emplace(events.begin(), events.end());
  }
  if (run.steps.size() == longestWord)
    return;
  for (EventId event : vocabulary.events.ids()) {
    run.steps.push_back({.event = event});
    addEverySchedule(run, bound, vocabulary, words);
    run.steps.pop_back();
  }
}

/// Over the events of the chart A, which is named as the alphabet unless it `hasEveryEvent`.
void compareRandomFormula(const std::string &file, bool hasEveryEvent, Random &random) {
  Model model(file);
  model.object("A");
  const Vocabulary &vocabulary = model.module().vocabulary;
  Events alphabet(vocabulary.events.ids().begin(), vocabulary.events.ids().end());
  RandomFormula formula = randomFormula(random, alphabet, vocabulary);
  size_t bound = random.between(1, 2);

  Witness run;
  Words expected;
  addEverySchedule(run, bound, vocabulary, expected);
  std::erase_if(expected,
                [&](const Events &word) { return !formula.holdsOf(Scene(word, vocabulary)); });
  std::string graph =
      "scenarios(" + formula.text + ", " + std::to_string(bound) + (hasEveryEvent ? ")" : ", A)");
  SCOPED_TRACE(graph);
  expectHolds(model, "cooperative(" + graph + ")");
  EXPECT_EQ(reorder(shortRunsOf(model, graph), bound, vocabulary), expected);
}

TEST(Scenarios, OfFormulasAgreeWithEvaluation) {
  const std::string files[] = {
      "process P, Q; message a; chart A { P -> Q : a; Q -> P : a; }",
      "process P, Q; message a, b; action c; chart A { P -> Q : a; P -> Q : b; Q does c; }",
      "channels per_message; process P, Q; message a, b; chart A { P -> Q : a; P -> Q : b; }",
      "process P, Q, R; message a; chart A { P -> Q : a; Q -> R : a; P -> R : a; }"};
  for (uint64_t seed : seeds(100)) {
    Random random(seed);
    size_t index = random.below(std::size(files));
    examine(seed, files[index], "",
            [&](const std::string &file) { compareRandomFormula(file, index == 0, random); });
  }
}

} // namespace
} // namespace parley::test
