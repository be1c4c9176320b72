// Questions about the shape of a graph.

#pragma once

#include "ir/graph/Graph.h"
#include "ir/model/Vocabulary.h"
#include "ir/support/Digraph.h"

namespace parley {

/// The edges between nodes. A `par` leads past its branches, not into them.
Digraph edgesOf(const Graph &graph);

/// The edges, with each `par` running its branches one after another. Paths have the same events
/// as in the graph itself, so this serves every question that ignores their order. A branch that
/// cannot reach its end keeps no other from running: it comes after those before it, as does the
/// next.
Digraph sequentialEdgesOf(const Graph &graph);

/// For each branch, whether it or a branch around it has a process in common with a sibling.
Store<BranchId, bool> findSharingBranches(const Graph &graph, const Vocabulary &vocabulary);

/// A node on a cycle in such a branch, which the language forbids; or no node.
NodeId findLoopInSharingBranch(const Graph &graph, const Vocabulary &vocabulary);

/// Whether the occurrence at `index` and the next are the two ends of an arrow.
bool beginsArrow(const Node &node, size_t index, const Vocabulary &vocabulary);

/// Whether every send and receive of the node is part of such an arrow, or else `allowHalves` and
/// it has no pair.
bool hasWholeArrows(const Node &node, const Vocabulary &vocabulary, bool allowHalves);

/// Whether Parley text can say all of the graph: it has no extra order, and the ends of each pair
/// stand together.
bool isPrintable(const Graph &graph, const Vocabulary &vocabulary);

/// Whether the node is in a branch of `par`, at any depth.
bool liesWithin(NodeId node, NodeId par, const Graph &graph);

/// The node that holds the occurrence, in linear time.
NodeId nodeOf(const Occurrence *occurrence, const Graph &graph);

/// The reference and those around it, innermost first.
std::vector<Loc> chainOf(ReferenceId innermost, const Graph &graph);

} // namespace parley
