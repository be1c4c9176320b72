// How the branches of each `par` of a graph bear on one another.

#pragma once

#include "ir/graph/Graph.h"
#include "ir/model/Vocabulary.h"

#include "llvm/ADT/DenseSet.h"

namespace parley {

class Pars {
public:
  Pars(const Graph &graph, const Vocabulary &vocabulary);

  /// No node for one that is in no `par`.
  NodeId outermostAround(NodeId node) const { return outermost[graph.nodes[node].branch]; }
  /// Whether the two lie in different branches of one `par`.
  bool areConcurrent(NodeId one, NodeId another) const;

  // The rest are about an outermost `par`, with all that is nested in it.

  /// Whether it has half messages or an extra order. Any other is safe in every order of its
  /// branches or in none.
  bool isDelicate(NodeId par) const { return delicate.contains(par); }
  bool hasDelicate() const { return !delicate.empty(); }
  /// Whether concurrent nodes use the channel, so that one may have to wait for the other.
  bool isContested(NodeId par, ChannelId channel) const {
    return contestedChannels.contains({par, channel});
  }
  bool hasContest(NodeId par) const { return contestedPars.contains(par); }
  bool sharesProcess(NodeId par) const { return sharingPars.contains(par); }
  /// Whether its branches never wait for one another: every way to merge their schedules can run.
  bool isLoose(NodeId par) const { return !isDelicate(par) && !hasContest(par); }

private:
  void findContests(const Vocabulary &vocabulary);

  const Graph &graph;
  Store<BranchId, uint32_t> depth;
  Store<BranchId, NodeId> outermost;
  llvm::DenseSet<NodeId> delicate;
  llvm::DenseSet<std::pair<NodeId, ChannelId>> contestedChannels;
  llvm::DenseSet<NodeId> contestedPars;
  llvm::DenseSet<NodeId> sharingPars;
};

} // namespace parley
