#include "passes/graph/Pars.h"

#include "ir/graph/Structure.h"

namespace parley {

Pars::Pars(const Graph &graph, const Vocabulary &vocabulary)
    : graph(graph), depth(graph.branches.size()), outermost(graph.branches.size()) {
  if (!graph.hasPar())
    return;
  for (NodeId id : graph.nodes.ids()) {
    const Node &node = graph.nodes[id];
    NodeId par = outermostAround(id);
    for (BranchId branch : node.branches) {
      depth[branch] = depth[node.branch] + 1;
      outermost[branch] = par ? par : id;
    }
    if (par && !hasWholeArrows(node, vocabulary, /*allowHalves=*/false))
      delicate.insert(par);
  }
  for (ExtraOrder order : graph.extraOrder)
    delicate.insert(outermostAround(order.before));
  findContests(vocabulary);
}

/// The nodes of a branch are numbered in a row. So if any two users of a channel are concurrent,
/// then so are two that follow each other.
void Pars::findContests(const Vocabulary &vocabulary) {
  llvm::DenseMap<ChannelId, NodeId> lastUser;
  for (NodeId id : graph.nodes.ids()) {
    NodeId par = outermostAround(id);
    if (!par)
      continue;
    for (const Occurrence &occurrence : graph.nodes[id].occurrences) {
      ChannelId channel = vocabulary.events[occurrence.event].channel;
      NodeId previous = channel ? std::exchange(lastUser[channel], id) : NodeId();
      if (previous && areConcurrent(previous, id)) {
        contestedChannels.insert({par, channel});
        contestedPars.insert(par);
      }
    }
  }
}

bool Pars::areConcurrent(NodeId one, NodeId another) const {
  BranchId first = graph.nodes[one].branch;
  BranchId second = graph.nodes[another].branch;
  while (first != second) {
    if (graph.branches[first].par == graph.branches[second].par)
      return true;
    BranchId &deeper = depth[first] > depth[second] ? first : second;
    deeper = graph.nodes[graph.branches[deeper].par].branch;
  }
  return false;
}

} // namespace parley
