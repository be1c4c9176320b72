// The stages of a graph, made on demand. This is the meaning of a graph that both the safety pass
// and the trace encoding explore.

#pragma once

#include "ir/support/Budget.h"
#include "passes/graph/Liveness.h"
#include "passes/graph/unfold/Strands.h"

#include "llvm/Support/Allocator.h"

#include <deque>

namespace parley {

using StageId = Id<struct StageTag>;

/// Says whether an outermost `par` has its branches run one after another.
using RunsInOrder = llvm::function_ref<bool(const Pars &, NodeId)>;

class Unfolding {
public:
  Unfolding(const Liveness &liveness, const Vocabulary &vocabulary, Budget &budget,
            RunsInOrder runsInOrder, Credit credit = Credit::Refused);

  static constexpr StageId initial = StageId(0);
  const Stage &operator[](StageId id) const { return visits[id.index].state; }
  size_t size() const { return visits.size(); }
  bool isFinal(StageId id) const;
  /// Whether the node runs by itself, with no other token about.
  bool isPlain(NodeId node) const { return plain[node]; }
  const Occurrence &nextOf(Strand strand) const { return strands.nextOf(strand); }

  struct Edge {
    StageId target;
    llvm::ArrayRef<const Occurrence *> ran;
  };
  /// What happens next. With neither a token nor a commitment, nothing can.
  struct Plan {
    /// The graph chooses where this token goes.
    NodeId token;
    /// A process chooses an interleaving.
    Strands::Candidates commitments;
  };
  Plan plan(StageId id) const;
  llvm::SmallVector<NodeId> successorsOf(NodeId token) const;
  /// Gives nothing if a loop inside `par` would come round to events that are still pending. With
  /// credit, that happens only to a doomed stage.
  std::optional<Edge> advance(StageId id, NodeId token, NodeId successor);
  /// For a stage that could not advance: whether its interleaving is impossible anyway.
  bool isDoomed(StageId id) const;
  Edge commit(StageId id, uint32_t strand);
  /// Reads no more of the token's branch, so that the rest of its `par` can run without it.
  Edge halt(StageId id, NodeId token);
  /// Gives up on the processes that have pending events, so that the others can go on.
  Edge stall(StageId id);

  /// The events on the way by which the stage was first reached.
  Run runTo(StageId id) const;

private:
  struct Visit {
    Stage state;
    StageId parent;
    llvm::ArrayRef<const Occurrence *> ran;
    /// An earlier visit with the same hash.
    StageId rival;
  };

  Edge intern(Stage state, StageId parent, const Run &ran);
  bool isAtBranchEnd(NodeId token) const;
  bool isUnfinishedAndSharing(NodeId token) const;
  /// A process must see all that the branches have for it before it can pick from them.
  bool isReadyToRun(const Stage &state) const;
  bool overlaps(const Stage &state, NodeId node) const;
  void runPlain(Stage &state, NodeId node, Run &ran) const;
  void enter(Stage &state, NodeId node) const;

  const Liveness &liveness;
  const Graph &graph;
  const Vocabulary &vocabulary;
  Budget &budget;
  Credit credit;
  Pars pars;
  Strands strands;
  Store<BranchId, bool> sharing;
  Store<NodeId, bool> plain;
  SendHistory history;
  llvm::BumpPtrAllocator arena;
  std::deque<Visit> visits;
  llvm::DenseMap<uint64_t, StageId> byHash;
};

} // namespace parley
