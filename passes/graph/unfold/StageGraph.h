// All the stages of a safe graph, with every `par` expanded.

#pragma once

#include "passes/graph/unfold/Unfolding.h"

namespace parley {

/// Whether to go into the nodes that cannot reach `end`.
enum class DeadEnds : bool { Drop, Keep };

/// No schedule keeps pace with the reading of the graph.
struct TangledLoop : Undecided {
  TangledLoop()
      : Undecided("a branch of 'par' loops while earlier events of it wait for another branch") {}
};

class StageGraph {
public:
  /// Without credit, it may throw `TangledLoop`.
  StageGraph(const Liveness &liveness, const Vocabulary &vocabulary, Budget &budget,
             DeadEnds deadEnds, Credit credit = Credit::Refused);

  Unfolding unfolding;
  /// Whether some paths that cannot reach `end` were not followed, as when their channels vary too
  /// much.
  bool isCutShort = false;

  /// The final stage, or one with nothing pending in a dead end that is kept.
  bool isGoal(StageId id) const;
  /// Only those that lead on to a goal: an interleaving can turn out to be impossible.
  llvm::SmallVector<Unfolding::Edge, 2> edgesFrom(StageId id) const;
  size_t countEdgesTo(StageId id) const { return predecessors.successors(id.index).size(); }

private:
  bool isInDeadEnd(StageId id) const;
  /// Whether the rest of a `par` would wait for ever for the token to be read to its branch's end.
  bool holdsUpPar(NodeId token) const;
  void expand(StageId id);
  void moveToken(StageId id, NodeId token);
  void keepWhatLeadsToGoals();
  bool stallWhatIsStuckAnyway();

  const Liveness &liveness;
  DeadEnds deadEnds;
  /// By node. Empty unless dead ends are kept.
  llvm::BitVector reachesBranchEnd;
  llvm::DenseMap<NodeId, unsigned> variants;
  /// The stages in dead ends whose pending events cannot happen. Each has one edge, which leads
  /// back to it until it stalls.
  llvm::DenseSet<StageId> stuck;
  std::vector<uint32_t> firstEdge = {0};
  std::vector<Unfolding::Edge> edges;
  Digraph predecessors;
  llvm::BitVector kept;
};

} // namespace parley
