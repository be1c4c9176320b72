// Outlines of seeded random graphs are printed and compiled again, and must have the scenarios that
// brute force finds in the original.

#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/TraceGraph.h"
#include "backend/readable/Chart.h"
#include "test/support/Charts.h"
#include "test/support/Examine.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

constexpr size_t maxEvents = 10;

std::set<Scenario> shortScenariosOf(Model &model, const ChartOptions &options) {
  const Nfa &trace = traceOf(model.object("G"), model.query());
  struct Prefix {
    State state;
    size_t length;
    Scenario events;
    auto operator<=>(const Prefix &) const = default;
  };
  std::set<Prefix> seen;
  std::vector<Prefix> pending = {{Nfa::initial, 0, Scenario(options.processes)}};
  std::set<Scenario> scenarios;
  while (!pending.empty()) {
    Prefix prefix = std::move(pending.back());
    pending.pop_back();
    if (prefix.length > maxEvents || !seen.insert(prefix).second)
      continue;
    if (trace.states[prefix.state].accepting)
      scenarios.insert(prefix.events);
    for (const Move &move : trace.states[prefix.state].moves) {
      Prefix &longer = pending.emplace_back(move.target, prefix.length, prefix.events);
      if (move.letter == epsilon)
        continue;
      ChartEvent event = chartEventOf(EventId(move.letter), model.module().vocabulary);
      longer.events[event.process].push_back(event);
      ++longer.length;
    }
  }
  return scenarios;
}

std::string textOf(const outline::Block &block, const Graph &graph, const Module &module) {
  std::string text;
  llvm::raw_string_ostream out(text);
  Printer printer(module, out);
  readable::print(block, graph, "G", printer);
  return text;
}

ChartOptions anyChartOptions(Random &random) {
  return {.processes = random.between(2, 4),
          .length = random.between(2, 3),
          .depth = random.between(1, 2),
          .halves = random.between(0, 70),
          .loops = random.between(0, 30),
          .pars = random.between(0, 20),
          .perMessage = random.percent(25)};
}

TEST(Outlines, KeepTheScenarios) {
  size_t compared = 0;
  for (uint64_t seed : seeds(120)) {
    Random random(seed);
    ChartOptions options = anyChartOptions(random);
    bool isGraph = random.percent(50);
    options.depth -= isGraph;
    Chart chart =
        isGraph ? randomGraph(random, options, random.between(1, 5)) : randomChart(random, options);
    Language expected = scenariosOf(chart, options, maxEvents);
    Model model(options.declarations() + chart.text("G"));
    if (expected.isExhausted || model.check("safe(G)").verdict != Verdict::Holds) {
      leaveOut();
      continue;
    }
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + chart.text("G"));
    Query query = model.query();
    const Vocabulary &vocabulary = query.vocabulary();
    const auto &graph = model.module()[model.object("G")].as<Graph>();
    Graph expanded = graphOfTrace(traceOf(model.object("G"), query), vocabulary, {});

    std::vector<outline::Block> outlines = {outline::asWritten(graph, vocabulary, query.budget),
                                            outline::minimized(graph, vocabulary, query.budget)};
    if (expanded.nodes.size() < 300)
      outlines.push_back(outline::minimized(expanded, vocabulary, query.budget));
    if (std::optional<outline::Block> tree =
            outline::asTree(graph, vocabulary, query.budget, 200)) {
      EXPECT_TRUE(outline::isTree(*tree));
      outlines.push_back(std::move(*tree));
    }
    for (const outline::Block &block : outlines) {
      std::string text = textOf(block, graph, model.module());
      Model shown(options.declarations() + text);
      ASSERT_EQ(shown.check("safe(G)").verdict, Verdict::Holds) << text;
      ASSERT_TRUE(shortScenariosOf(shown, options) == expected.scenarios) << text;
    }
    ++compared;
  }
  EXPECT_VARIETY(compared > 0);
}

/// The text without its white space.
std::string skeletonOf(llvm::StringRef text) {
  std::string skeleton;
  llvm::copy_if(text, std::back_inserter(skeleton), [](char c) { return c != ' ' && c != '\n'; });
  return skeleton;
}

TEST(Outlines, GiveChartsBackAsWritten) {
  size_t compared = 0;
  for (uint64_t seed : seeds(300)) {
    Random random(seed);
    ChartOptions options = anyChartOptions(random);
    options.depth = 3;
    std::string text = randomChart(random, options).text("G");
    // Empty blocks leave too little in the graph to be told apart.
    if (llvm::StringRef(skeletonOf(text)).contains("{}")) {
      leaveOut();
      continue;
    }
    Model model(options.declarations() + text);
    Query query = model.query();
    const auto &graph = model.module()[model.object("G")].as<Graph>();
    outline::Block block = outline::asWritten(graph, query.vocabulary(), query.budget);
    EXPECT_EQ(skeletonOf(textOf(block, graph, model.module())), skeletonOf(text));
    ++compared;
  }
  EXPECT_VARIETY(compared > 0);
}

} // namespace
} // namespace parley::test
