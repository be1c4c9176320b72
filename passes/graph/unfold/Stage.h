// A point in the reading of a graph: where each branch has got to, and what is still to happen.

#pragma once

#include "passes/graph/unfold/Debts.h"
#include "passes/graph/unfold/InTransit.h"

namespace parley {

/// The events of one process in one node that have been read but have not happened yet.
struct Strand {
  NodeId node;
  /// The index of the first of them in the node.
  uint32_t next = 0;
  /// Inside `par`: the process has picked this strand for its next event.
  bool committed = false;

  friend bool operator==(const Strand &, const Strand &) = default;
};

/// A message in transit that the receives of `node` may not take, as its send is written after them
/// in the same branch.
struct Ban {
  ChannelId channel;
  /// The messages before it in its channel.
  uint32_t ahead = 0;
  NodeId node;

  friend bool operator==(const Ban &, const Ban &) = default;
};

struct Stage {
  /// The node that each open branch has read last. A token on a `par` has been through it.
  llvm::SmallVector<NodeId, 2> tokens;
  /// In the order in which they were read.
  llvm::SmallVector<Strand, 0> strands;
  llvm::SmallVector<Ban, 0> bans;
  InTransit queues;
  Debts debts;
  /// The processes that wait for good in a dead end, in order. Their later events are left out.
  llvm::SmallVector<ProcessId, 0> stalled;
  /// A branch of a `par` has stopped for good in a dead end, and has no token any more.
  bool hasHalted = false;

  friend bool operator==(const Stage &, const Stage &) = default;

  bool hasStrandIn(NodeId node) const {
    return llvm::any_of(strands, [&](Strand strand) { return strand.node == node; });
  }

  size_t hash() const {
    llvm::hash_code code = llvm::hash_combine_range(tokens.begin(), tokens.end());
    for (Strand strand : strands)
      code = llvm::hash_combine(code, strand.node, strand.next, strand.committed);
    return llvm::hash_combine(code, queues.hash(), llvm::hash_combine_range(stalled));
  }
};

} // namespace parley
