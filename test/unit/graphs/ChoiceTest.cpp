// `local_choice` in and around `par`, against the first events of every interleaving of every path.

#include "Halts.h"
#include "TangledLoops.h"
#include "backend/graphs/Analyses.h"
#include "passes/graph/choices/LocalChoice.h"
#include "test/support/Charts.h"
#include "test/support/Examine.h"

#include <gtest/gtest.h>

#include <deque>

namespace parley::test {
namespace {

bool isChoice(const Chart &chart) {
  using enum Chart::Kind;
  return chart.kind == Choice || chart.kind == Opt || chart.kind == Loop;
}

/// For each receive of the path, its send.
std::map<size_t, size_t> matchMessages(const Interleaving &run, const ChartOptions &options) {
  std::map<std::tuple<unsigned, unsigned, unsigned>, std::deque<size_t>> sends;
  std::map<size_t, size_t> sendOf;
  for (Event::Kind kind : {Event::Kind::Send, Event::Kind::Receive}) {
    for (const std::vector<size_t> &events : run.order) {
      for (size_t index : events) {
        if (run.path[index].event.kind != kind)
          continue;
        std::deque<size_t> &queue = sends[options.channelOf(run.path[index].event)];
        if (kind == Event::Kind::Send) {
          queue.push_back(index);
        } else {
          sendOf[index] = queue.front();
          queue.pop_front();
        }
      }
    }
  }
  return sendOf;
}

/// By statement, the processes that have a causally first event on some path onward.
using Movers = std::map<const Chart *, std::set<unsigned>>;

/// The events that have one of `causes` strictly before them.
std::set<size_t> effectsOf(const std::set<size_t> &causes, const Interleaving &run,
                           const std::map<size_t, size_t> &sendOf) {
  std::multimap<size_t, size_t> successors;
  for (auto [receive, send] : sendOf)
    successors.emplace(send, receive);
  for (const std::vector<size_t> &events : run.order)
    for (size_t place = 1; place < events.size(); ++place)
      successors.emplace(events[place - 1], events[place]);
  std::set<size_t> effects;
  for (llvm::SmallVector<size_t> open(causes.begin(), causes.end()); !open.empty();)
    for (auto [cause, effect] : llvm::make_range(successors.equal_range(open.pop_back_val())))
      if (effects.insert(effect).second)
        open.push_back(effect);
  return effects;
}

void addMovers(const Interleaving &run, const ChartOptions &options, Movers &movers) {
  std::map<size_t, size_t> sendOf = matchMessages(run, options);
  for (const ChoiceMade &choice : run.choices) {
    // A receive either comes after a send that is onward, or counts as done already.
    std::set<size_t> onward;
    for (size_t index = choice.position; index < run.path.size(); ++index)
      if (!sendOf.contains(index) && !areConcurrent(choice.branches, run.path[index].branches))
        onward.insert(index);
    std::set<size_t> later = effectsOf(onward, run, sendOf);
    for (size_t index : onward)
      if (!later.contains(index))
        movers[choice.statement].insert(run.path[index].event.process);
  }
}

/// For each choice, in the order of the text.
void listLocality(const Chart &chart, Movers &movers, std::vector<bool> &isLocal) {
  if (isChoice(chart))
    isLocal.push_back(movers[&chart].size() < 2);
  for (const Chart &part : chart.parts)
    listLocality(part, movers, isLocal);
}

std::vector<bool> decidedLocality(Model &model) {
  Query query = model.query();
  const Liveness &liveness = livenessOf(model.object("G"), query);
  std::set<NodeId> nonLocal;
  for (NonLocalChoice choice :
       findNonLocalChoices(liveness, query.vocabulary(), query.budget, SIZE_MAX))
    nonLocal.insert(choice.node);
  std::vector<bool> isLocal;
  for (NodeId node : liveness.graph.nodes.ids())
    if (liveness.graph.nodes[node].isChoice)
      isLocal.push_back(!nonLocal.contains(node));
  return isLocal;
}

/// `shortPathsSuffice` says that no longer path than `maxEvents` adds a mover.
void compareLocality(const std::string &text, const ChartOptions &options, size_t maxEvents = 12,
                     bool shortPathsSuffice = false) {
  Model model(text);
  Chart chart = readChart(text, "G");
  Movers movers;
  Language language = scenariosOf(
      chart, options, maxEvents, [&](const Interleaving &run) { addMovers(run, options, movers); });
  if (movers.empty() || model.check("safe(G)").verdict != Verdict::Holds)
    return leaveOut();
  std::vector<bool> expected;
  listLocality(chart, movers, expected);
  std::vector<bool> decided = decidedLocality(model);
  ASSERT_EQ(decided.size(), expected.size());
  // A path that was not tried can only add movers.
  bool hasLongerPaths = !language.isWhole || llvm::StringRef(text).contains("loop");
  if (language.isExhausted || (hasLongerPaths && !shortPathsSuffice))
    for (size_t index = 0; index < expected.size(); ++index)
      expected[index] = expected[index] && decided[index];
  EXPECT_EQ(decided, expected);
}

/// A choice with one empty branch asks who can move first from there, and adds no path.
void addQuestions(Chart &chart, Random &random) {
  for (Chart &part : chart.parts)
    addQuestions(part, random);
  if (chart.kind != Chart::Kind::Sequence)
    return;
  for (size_t index = chart.parts.size() + 1; index-- > 0;)
    if (random.percent(35))
      chart.parts.insert(chart.parts.begin() + index, {Chart::Kind::Choice, {}, {Chart()}});
}

TEST(Choices, InTangledPars) {
  for (uint64_t seed : seeds(300)) {
    Random random(seed);
    ChartOptions options = tangledOptions(random);
    options.length = 4 - options.depth;
    options.halves = random.between(0, 100);
    Chart chart = randomChart(random, options);
    addQuestions(chart, random);
    examine(seed, options.declarations(), chart.text("G"),
            [&](const std::string &text) { compareLocality(text, options); });
  }
}

/// With so many events, each loop can go round at least once, but the whole `par` not twice.
TEST(Choices, InTangledLoops) {
  for (uint64_t seed : seeds(100)) {
    Random random(seed);
    ChartOptions options = tangledLoopOptions(random);
    options.depth = 0;
    Chart chart = safeTangledLoop(random, options);
    bool isRepeated = chart.parts.front().kind == Chart::Kind::Loop;
    addQuestions(chart, random);
    examine(seed, options.declarations(), chart.text("G"), [&](const std::string &text) {
      compareLocality(text, options, /*maxEvents=*/26, /*shortPathsSuffice=*/!isRepeated);
    });
  }
}

/// Whether a receive is stuck for good in front of the chart makes no difference to its choices.
std::string withStuckProcess(std::string text, unsigned process) {
  std::string opening = "chart G {";
  text.insert(text.find(opening) + opening.size(),
              " P" + std::to_string(process) + " receives m0 from Nobody;");
  return text + "process Nobody;\n";
}

void expectLocality(const std::string &text, const std::vector<bool> &expected, bool isExact) try {
  Model model(withRealHalts(text));
  if (model.check("safe(G)").verdict != Verdict::Holds)
    return;
  std::vector<bool> decided = decidedLocality(model);
  ASSERT_EQ(decided.size(), expected.size());
  if (llvm::is_contained(expected, false)) {
    EXPECT_NE(model.check("local_choice(G)").verdict, Verdict::Holds);
  }
  for (size_t index = 0; isExact && index < expected.size(); ++index)
    EXPECT_TRUE(decided[index] || !expected[index]) << index;
} catch (const Undecided &) {
  leaveOut();
}

/// Only the interleavings that get through say for certain who moves first.
void compareHaltingLocality(const std::string &text, const ChartOptions &options) {
  Chart chart = readChart(text, "G");
  Movers movers;
  bool isExact = true;
  Language paths = forEachPath(chart, 14, [&](const ChartPath &whole) {
    ChartPath path = upToHalts(whole);
    LongestRuns runs = longestRunsOf(path.events, options);
    isExact &= runs.stuck.empty();
    for (const EventOrder &order : runs.through)
      addMovers({path.events, path.choices, order}, options, movers);
  });
  isExact &= paths.isWhole && !paths.isExhausted && !llvm::StringRef(text).contains("loop");
  std::vector<bool> expected;
  listLocality(chart, movers, expected);
  expectLocality(text, expected, isExact);
  for (unsigned process = 0; process < options.processes; ++process)
    expectLocality(withStuckProcess(text, process), expected, isExact);
}

TEST(Choices, InDeadEnds) {
  for (uint64_t seed : seeds(150)) {
    Random random(seed);
    auto [options, chart] = randomHaltingChart(random);
    if (random.percent(50))
      addQuestions(chart, random);
    examine(seed, haltingDeclarations(options), chart.text("G"),
            [&](const std::string &text) { compareHaltingLocality(text, options); });
  }
}

} // namespace
} // namespace parley::test
