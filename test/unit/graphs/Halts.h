// Random charts with dead ends anywhere, even in the branches of a `par`. One action stands for a
// *halt*: a reference to a graph that never reaches `end`.

#pragma once

#include "test/support/Charts.h"

namespace parley::test {

/// `chance` is in percent, for each block.
void scatterHalts(Chart &chart, unsigned chance, Random &random);

struct HaltingChart {
  ChartOptions options;
  Chart chart;
};
/// Mostly with tangled branches or loops. It often halts at its end, and may then have stray
/// events.
HaltingChart randomHaltingChart(Random &random);

/// `options.declarations()`, and the action.
std::string haltingDeclarations(const ChartOptions &options);
/// Puts references in place of the action.
std::string withRealHalts(std::string text);
/// Takes away every path through a halt.
Chart withoutHaltingPaths(Chart chart);
/// Leaves out the halts, and all that is ordered after one.
ChartPath upToHalts(const ChartPath &path);

} // namespace parley::test
