// Finds who moves first after a choice by following every interleaving that can happen. That takes
// exponential time in the width of a `par`, and is needed only where `Obstacles` has a doubt.

#pragma once

#include "passes/graph/Pars.h"
#include "passes/graph/unfold/StageGraph.h"

namespace parley {

struct FirstEvent {
  /// Null if none was found.
  const Occurrence *occurrence = nullptr;
  /// A dead end may have one all the same: the process is stuck there, or it was not followed.
  bool isInDoubt = false;
};

class InterleavedMovers {
public:
  InterleavedMovers(const Liveness &liveness, const Pars &pars, const Vocabulary &vocabulary,
                    Budget &budget);

  /// A causally first event of the process after the choice.
  FirstEvent findFirstEvent(NodeId choice, ProcessId process) const;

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
