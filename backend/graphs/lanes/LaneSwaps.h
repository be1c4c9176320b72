// Finds a receive that can move before its neighbour, in any interleaving of the lanes. Two events
// of different branches may come in either order anyway, so only those count that the lanes order.

#pragma once

#include "backend/graphs/Races.h"
#include "backend/graphs/bounds/TraceMap.h"
#include "passes/graph/Lanes.h"

namespace parley {

/// At most one for each process, over the original events. The graph may have its scenario too.
std::vector<Race> findSwapsInLanes(const TraceMap &map, const Lanes &lanes, Budget &budget);

} // namespace parley
