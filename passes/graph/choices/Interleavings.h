// Finds who moves first after a choice by following every interleaving that can happen. That takes
// exponential time in the width of a `par`, and is needed only where `Obstacles` has a doubt.

#pragma once

#include "passes/graph/Pars.h"
#include "passes/graph/unfold/StageGraph.h"

namespace parley {

class InterleavedMovers {
public:
  /// Throws `TangledLoop` for a graph that has both such a loop and a dead end.
  InterleavedMovers(const Liveness &liveness, const Pars &pars, const Vocabulary &vocabulary,
                    Budget &budget);

  /// A causally first event of the process after the choice, or null.
  const Occurrence *findFirstEvent(NodeId choice, ProcessId process) const;

  /// Whether some paths through nodes that cannot reach `end` were not followed.
  bool isCutShort() const { return stages->isCutShort; }

private:
  class Search;

  const Graph &graph;
  const Pars &pars;
  const Vocabulary &vocabulary;
  Budget &budget;
  std::unique_ptr<StageGraph> stages;
  /// By choice: the stages in which it is made.
  llvm::DenseMap<NodeId, std::vector<StageId>> stagesAt;
  llvm::DenseMap<const Occurrence *, NodeId> nodeWith;
};

} // namespace parley
