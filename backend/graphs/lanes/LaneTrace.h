// The trace of a graph whose loose `par`s are split into `Lanes`. It is about as large as the
// graph, where the trace of all the interleavings is exponential in the width of a `par`.

#pragma once

#include "backend/checks/Query.h"
#include "ir/automaton/Nfa.h"
#include "passes/graph/Lanes.h"

namespace parley {

/// Whether the graph has a `par` to split, and the options allow it. Throws `Undecided` if the
/// graph is not safe.
bool gainsByLanes(ObjectId graph, const Query &query);

/// Its words finish each node before they begin the next.
Nfa encodeLanes(const Graph &graph, Lanes &lanes, Budget &budget);

/// With the original events, and without the forks and joins. Of a trace, that leaves one
/// interleaving of each path.
Nfa withoutLanes(Nfa trace, const Lanes &lanes);
Witness withoutLanes(const Witness &run, const Lanes &lanes);

/// Whether the graph lacks a scenario even if only the channels and actions of `kept` are looked
/// at. Few branches of a wide `par` have any of those, so there is little to interleave.
bool lacksPartOf(const Graph &graph, const Witness &scenario, llvm::ArrayRef<EventId> kept,
                 const Query &query);

} // namespace parley
