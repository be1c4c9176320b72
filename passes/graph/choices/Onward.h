// The paths onward from every choice of a graph, as one graph that keeps only how each process
// begins. It has all that can happen; see `Obstacles` for when it may have more.

#pragma once

#include "ir/support/Budget.h"
#include "passes/graph/Liveness.h"
#include "passes/graph/Pars.h"

namespace parley {

/// The first event of a process in a vertex, not counting the receives of messages that were in
/// transit at the choice.
struct Opening {
  uint32_t vertex;
  const Occurrence *occurrence;
  /// Whether it needs no other event to happen first.
  bool isSpontaneous;
};

/// An opening that is spontaneous, and the first of its process on some path onward.
struct FirstMove {
  const Occurrence *occurrence;
  /// Whether each such path has a receipt of the process first.
  bool needsReceipt;
};

struct OnwardPaths {
  /// The vertex `i` stands just after `choices[i]`.
  std::vector<NodeId> choices;
  Digraph edges;
  /// In the order of their vertices.
  Store<ProcessId, std::vector<Opening>> openings;
  /// The processes to which the ways into some dead end leave different messages in transit.
  llvm::DenseSet<ProcessId> unsureReceivers;
  /// In a graph with those or with a delicate `par`: each vertex, with the processes that take a
  /// message there that was in transit, before they have an opening.
  llvm::DenseSet<std::pair<uint32_t, ProcessId>> receipts;

  std::optional<FirstMove> findFirstMove(uint32_t choice, ProcessId process) const;
};

/// From a choice inside `par`, the other branches are not onward: they count as already past.
OnwardPaths findOnwardPaths(const Liveness &liveness, const Pars &pars,
                            const Vocabulary &vocabulary, Budget &budget);

} // namespace parley
