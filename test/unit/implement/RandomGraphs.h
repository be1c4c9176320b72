// Random graphs that are hard on an implementation.

#pragma once

#include "test/support/Charts.h"

namespace parley::test {

/// Nodes of one or two events, joined at random: most choices are not local, and messages cross.
Chart randomTangle(Random &random, const ChartOptions &options, unsigned nodeCount);

/// Keeps a message from P0 to P1 in transit between all the nodes of a tangle.
Chart withMessageInTransit(Chart tangle);

/// Each node spreads from one process, and names one of those it reaches to choose the next node.
/// A node may be empty or have messages that cross, and several processes may open the graph.
Chart randomLocalChoice(Random &random, const ChartOptions &options, unsigned nodeCount);

} // namespace parley::test
