// For the rare `par` in which the order of half messages keeps a branch from going first: the
// graph with only the interleavings that can really happen.

#pragma once

#include "ir/support/Budget.h"
#include "passes/graph/Liveness.h"

namespace parley {

/// Whether `first`, the first event of its process in a branch of `par`, may have to wait: another
/// branch sends on the same channel after a receive, and the receiver may insist on that order. Or
/// the process takes a message in transit first, for which another branch has to make way.
bool mayBeHeldBack(const Occurrence *first, const Graph &graph, const Vocabulary &vocabulary);

struct ExpandedGraph {
  /// Without `par`.
  Graph graph;
  /// For each node that stands for a choice of the original, that choice.
  llvm::DenseMap<NodeId, NodeId> choices;
};

ExpandedGraph expandPars(const Liveness &liveness, const Vocabulary &vocabulary, Budget &budget);

} // namespace parley
