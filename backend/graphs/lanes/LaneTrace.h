// The trace of a graph whose loose `par`s are split into `Lanes`. It is about as large as the
// graph, where the trace of all the interleavings is exponential in the width of a `par`.

#pragma once

#include "backend/checks/Query.h"
#include "ir/automaton/Nfa.h"
#include "passes/graph/Lanes.h"

namespace parley {

/// See `findParsToSplit`.
llvm::ArrayRef<NodeId> parsToSplitIn(ObjectId graph, const Query &query);

/// Whether `encodeLanes` would throw `TangledLoop`. Throws `Undecided` if the graph is not safe.
bool hasTangledLoop(ObjectId graph, const Query &query);

/// Whether the graph has a `par` to split and no tangled loop, and the options allow it. Throws
/// `Undecided` if the graph is not safe.
bool gainsByLanes(ObjectId graph, const Query &query);

/// Its words finish each node before they begin the next.
Nfa encodeLanes(const Graph &graph, Lanes &lanes, Budget &budget);

/// Likewise, over the original events. Of each `par` that is split, it has just the interleaving
/// that runs the branches one after another.
Nfa encodeSample(const Graph &graph, const Query &query);

/// With the original events, and without the forks and joins.
Witness withoutLanes(const Witness &run, const Lanes &lanes);

} // namespace parley
