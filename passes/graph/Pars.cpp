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

/// The nodes of a branch are numbered in a row. So if any two users of a channel or process are
/// concurrent, then so are two that follow each other.
void Pars::findContests(const Vocabulary &vocabulary) {
  llvm::DenseMap<ChannelId, NodeId> lastOnChannel;
  llvm::DenseMap<ProcessId, NodeId> lastOnProcess;
  for (NodeId id : graph.nodes.ids()) {
    NodeId par = outermostAround(id);
    if (!par)
      continue;
    auto takesOverFromRival = [&](NodeId &last) {
      NodeId previous = std::exchange(last, id);
      return previous && areConcurrent(previous, id);
    };
    for (const Occurrence &occurrence : graph.nodes[id].occurrences) {
      const Event &event = vocabulary.events[occurrence.event];
      if (takesOverFromRival(lastOnProcess[event.process]))
        sharingPars.insert(par);
      if (event.channel && takesOverFromRival(lastOnChannel[event.channel])) {
        contestedChannels.insert({par, event.channel});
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
