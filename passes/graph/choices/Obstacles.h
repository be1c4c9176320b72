// `OnwardPaths` lets any branch of a `par` go first, and any receive take a message that was in
// transit. With half messages or an extra order, that may be more than can happen.

#pragma once

#include "passes/graph/Pars.h"
#include "passes/graph/choices/Onward.h"

namespace parley {

class Obstacles {
public:
  Obstacles(const OnwardPaths &paths, const Graph &graph, const Pars &pars,
            const Vocabulary &vocabulary);

  /// Unless this is true, the process surely can move first after the choice.
  bool mayHoldBack(FirstMove move, uint32_t choice) const;

private:
  const OnwardPaths &paths;
  const Graph &graph;
  const Pars &pars;
  const Vocabulary &vocabulary;
  /// The processes that a message is on its way to in some delicate `par`, and the unsure
  /// receivers.
  llvm::DenseSet<ProcessId> addressees;
  /// Each delicate `par`, with the processes that receive in it.
  llvm::DenseSet<std::pair<NodeId, ProcessId>> receivers;
};

} // namespace parley
