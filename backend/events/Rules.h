// The rules of a graph's plain grammar, made on demand. A hyperarc is a choice with a frontier. The
// interleavings of a `par` on one process count as a choice.

#pragma once

#include "backend/events/Frontier.h"
#include "ir/support/Interner.h"
#include "passes/graph/unfold/StageGraph.h"

namespace parley::events {

class Rules {
public:
  /// Throws `Undecided` if the graph is not safe.
  Rules(ObjectId graph, const Query &query);

  /// The rules that have been named so far, the axiom among them.
  size_t size() const { return choices.size(); }
  Production make(uint32_t rule);

private:
  struct Choice {
    StageId stage;
    Frontier frontier;
  };

  void findLaterProcesses();
  /// The first edge that has events, on each way on.
  std::vector<Unfolding::Edge> waysFrom(StageId stage) const;
  /// Gives the first events.
  std::vector<uint32_t> addEvents(const Unfolding::Edge &edge, Frontier &frontier,
                                  Production &rule) const;
  /// Adds what follows without a choice, and gives the stage where that ends.
  StageId addStretch(StageId stage, Frontier &frontier, Production &rule) const;
  void addHyperarc(StageId stage, Frontier frontier, Production &rule);

  const Vocabulary &vocabulary;
  Budget &budget;
  StageGraph stages;
  Components components;
  /// By component: the processes that have an event in it or after it.
  std::vector<llvm::BitVector> laterProcesses;
  Interner ids;
  std::deque<Choice> choices;
};

} // namespace parley::events
