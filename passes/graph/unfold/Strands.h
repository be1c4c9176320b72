// Lets the pending events of a stage happen, in the orders that `par` allows.
//
// A process that has several strands to go on with commits to one, even if it must then wait. All
// else is determined, so each interleaving is made exactly once, and none of its schedules twice.

#pragma once

#include "passes/graph/Pars.h"
#include "passes/graph/Schedule.h"
#include "passes/graph/unfold/Stage.h"

#include "llvm/ADT/DenseSet.h"

namespace parley {

/// Whether a receive that no pending event can supply happens all the same. See `Debts`.
enum class Credit : bool { Refused, Given };

class Strands {
public:
  /// Positions in `Stage::strands`.
  using Candidates = llvm::SmallVector<uint32_t, 2>;

  Strands(const Graph &graph, const Pars &pars, const Vocabulary &vocabulary, Credit credit);

  const Occurrence &nextOf(Strand strand) const {
    return graph.nodes[strand.node].occurrences[strand.next];
  }

  const Event &eventOf(Strand strand) const { return vocabulary.events[nextOf(strand).event]; }

  /// Makes the node's events pending, apart from those in `done` and those of stalled processes.
  void add(Stage &stage, NodeId node, llvm::ArrayRef<const Occurrence *> done = {}) const;
  /// Runs the processes that have one strand to go on with, until none can.
  void runDetermined(Stage &stage, Run &ran) const;
  /// The strands that one process must now pick from, an enabled one first; none if no process can
  /// move.
  Candidates nextCommitment(const Stage &stage) const;
  /// Whether some processes wait only on one another, so that reading on cannot help them. The
  /// branches that share a process must have been read to their ends.
  bool isDoomed(const Stage &stage) const;

private:
  std::vector<Candidates> candidatesByProcess(const Stage &stage) const;
  bool precedes(const Stage &stage, uint32_t one, uint32_t another) const;
  /// Whether the strand waits for a message that is neither in transit nor sent by a pending event.
  bool isStarved(const Stage &stage, Strand strand) const;
  bool isEnabled(const Stage &stage, Strand strand) const;
  void passMessage(Stage &stage, uint32_t position) const;
  bool fire(Stage &stage, uint32_t position, Run &ran) const;
  void banEarlierReceives(Stage &stage, uint32_t position) const;

  const Graph &graph;
  const Pars &pars;
  const Vocabulary &vocabulary;
  Credit credit;
  llvm::DenseSet<std::pair<NodeId, NodeId>> extraOrder;
  /// For the nodes inside `par`: from each occurrence to the next on its process, or to 0.
  llvm::DenseMap<NodeId, std::vector<uint32_t>> nextOnProcess;
};

} // namespace parley
