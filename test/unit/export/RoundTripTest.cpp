// Export and then import keeps the scenarios of random graphs, unless the export warns.

#include "backend/export/Export.h"
#include "backend/graphs/Passes.h"
#include "ir/graph/Structure.h"
#include "ir/source/Files.h"
#include "test/support/Charts.h"
#include "test/support/Examine.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

struct Tally {
  size_t kept = 0;
  size_t lossy = 0;
  /// Those of the kept that are not cooperative.
  size_t enumerated = 0;
};

Chart chartOf(const Graph &graph, BranchId branch, const Vocabulary &vocabulary);

Chart bodyOf(const Node &node, const Graph &graph, const Vocabulary &vocabulary) {
  Chart body = {node.branches.empty() ? Chart::Kind::Sequence : Chart::Kind::Par};
  for (BranchId branch : node.branches)
    body.parts.push_back(chartOf(graph, branch, vocabulary));
  for (size_t index = 0; index < node.occurrences.size(); ++index) {
    bool isArrow = beginsArrow(node, index, vocabulary);
    body.parts.push_back({isArrow ? Chart::Kind::Arrow : Chart::Kind::Event,
                          chartEventOf(node.occurrences[index].event, vocabulary)});
    index += isArrow;
  }
  return body;
}

/// The branch in the form that brute force takes, with the nodes of other branches out of reach.
Chart chartOf(const Graph &graph, BranchId branch, const Vocabulary &vocabulary) {
  Chart chart = {Chart::Kind::Graph};
  for (const Node &node : graph.nodes) {
    chart.parts.push_back(node.branch == branch ? bodyOf(node, graph, vocabulary) : Chart());
    std::set<unsigned> &successors = chart.edges.emplace_back();
    for (NodeId next : node.successors)
      successors.insert(next.index);
  }
  chart.edges[graph.branches[branch].end.index].insert(graph.nodes.size());
  chart.edges.push_back({graph.branches[branch].start.index});
  return chart;
}

/// Returns false if there were too many scenarios to list.
bool compareShortScenarios(const Chart &chart, const ChartOptions &options, Model &model) {
  constexpr size_t mostEvents = 10;
  ObjectId back = model.object("Back");
  makePrintable(back, model.query());
  const Module &module = model.module();
  Language found = scenariosOf(chartOf(module[back].as<Graph>(), Graph::root, module.vocabulary),
                               options, mostEvents);
  Language expected = scenariosOf(chart, options, mostEvents);
  if (found.isExhausted || expected.isExhausted)
    return false;
  EXPECT_EQ(found.scenarios, expected.scenarios);
  return true;
}

void goRound(const Chart &chart, const ChartOptions &options, llvm::StringRef extension,
             Tally &tally) {
  llvm::SmallString<128> path;
  ASSERT_FALSE(llvm::sys::fs::createTemporaryFile("round-trip", extension, path));
  llvm::FileRemover remover(path);

  std::string source = options.declarations() + chart.text("G");
  Model original(source);
  Diagnostics warnings;
  std::string text =
      exportGraph(original.object("G"), *findExportFormat(path), original.query(), warnings);
  ASSERT_FALSE(writeFile(path, text));
  SCOPED_TRACE(source + text);

  Model both(source + "import \"" + path.str().str() + "\" as Back;\n");
  if (!warnings.take().empty()) {
    ++tally.lossy;
    return;
  }
  ++tally.kept;
  // Only for these is equality always decided.
  if (original.check("cooperative(G)").verdict == Verdict::Holds)
    EXPECT_EQ(both.check("equal(G, Back)").verdict, Verdict::Holds);
  else
    tally.enumerated += compareShortScenarios(chart, options, both);
}

Tally goRoundRandomly(llvm::StringRef extension, const ChartOptions &options, bool hasGraphs) {
  Tally tally;
  for (uint64_t seed : seeds(100)) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    Chart chart = hasGraphs && seed % 2 == 1 ? randomGraph(random, options, random.between(2, 4))
                                             : randomChart(random, options);
    goRound(chart, options, extension, tally);
  }
  return tally;
}

TEST(RoundTrip, Z120SaysEveryGraph) {
  Tally tally = goRoundRandomly("mpr", {.halves = 40}, /*hasGraphs=*/true);
  EXPECT_VARIETY(tally.kept > 30);
  EXPECT_VARIETY(tally.enumerated > 5);
  EXPECT_EQ(tally.lossy, 0U);
}

TEST(RoundTrip, UmlSaysEveryChartOfWholeArrows) {
  for (llvm::StringRef extension : {"mmd", "puml"}) {
    Tally tally = goRoundRandomly(extension, {.halves = 0}, /*hasGraphs=*/false);
    EXPECT_VARIETY(tally.kept > 30);
    EXPECT_VARIETY(tally.enumerated > 0);
    EXPECT_EQ(tally.lossy, 0U);
  }
}

TEST(RoundTrip, MscgenSaysEveryChartWithoutBlocks) {
  ChartOptions options = {.length = 8, .depth = 0, .halves = 70};
  Tally tally = goRoundRandomly("msc", options, /*hasGraphs=*/false);
  EXPECT_VARIETY(tally.kept > 30);
  EXPECT_EQ(tally.lossy, 0U);
}

TEST(RoundTrip, WhatIsLostIsWarnedOf) {
  for (llvm::StringRef extension : {"mmd", "puml", "msc"}) {
    Tally tally = goRoundRandomly(extension, {.halves = 40}, /*hasGraphs=*/true);
    EXPECT_VARIETY(tally.kept > 0);
    EXPECT_VARIETY(tally.lossy > 0);
  }
}

} // namespace
} // namespace parley::test
