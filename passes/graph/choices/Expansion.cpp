#include "passes/graph/choices/Expansion.h"

#include "ir/graph/Structure.h"
#include "passes/graph/unfold/StageGraph.h"

namespace parley {
namespace {

/// Whether two concurrent nodes have the process receive on one channel, and one of them, which
/// `home` is not concurrent with, by half a message.
bool competesForMessages(ProcessId process, NodeId home, const Strands &strands, const Graph &graph,
                         const Vocabulary &vocabulary) {
  llvm::DenseMap<ChannelId, std::vector<NodeId>> halves;
  std::vector<std::pair<ChannelId, NodeId>> others;
  for (NodeId id : graph.nodes.ids()) {
    const Node &node = graph.nodes[id];
    bool isOwn = !strands.areConcurrent(id, home);
    if (node.branch == Graph::root ||
        (isOwn && hasWholeArrows(node, vocabulary, /*allowHalves=*/false)))
      continue;
    for (const Occurrence &occurrence : node.occurrences) {
      const Event &event = vocabulary.events[occurrence.event];
      if (!event.isReceive() || event.process != process)
        continue;
      if (isOwn)
        halves[event.channel].push_back(id);
      else
        others.emplace_back(event.channel, id);
    }
  }
  return llvm::any_of(others, [&](std::pair<ChannelId, NodeId> other) {
    return llvm::any_of(halves[other.first],
                        [&](NodeId own) { return strands.areConcurrent(own, other.second); });
  });
}

} // namespace

bool mayBeHeldBack(const Occurrence *first, const Graph &graph, const Vocabulary &vocabulary) {
  if (!graph.hasPar())
    return false;
  const Event &event = vocabulary.events[first->event];
  NodeId home = nodeOf(first, graph);
  Strands strands(graph, vocabulary);
  if (competesForMessages(event.process, home, strands, graph, vocabulary))
    return true;
  if (!event.isSend())
    return false;
  // Without half messages or an extra order, a receiver can follow any order of the sends.
  bool isDelicate = !graph.extraOrder.empty();
  bool hasRival = false;
  bool waits = !graph.extraOrder.empty();
  for (NodeId id : graph.nodes.ids()) {
    const Node &node = graph.nodes[id];
    isDelicate |=
        node.branch != Graph::root && !hasWholeArrows(node, vocabulary, /*allowHalves=*/false);
    if (!strands.areConcurrent(id, home))
      continue;
    for (const Occurrence &occurrence : node.occurrences) {
      const Event &other = vocabulary.events[occurrence.event];
      hasRival |= other.isSend() && other.channel == event.channel;
      waits |= other.isReceive() && other.process == event.process;
    }
  }
  return isDelicate && hasRival && waits;
}

ExpandedGraph expandPars(const Liveness &liveness, const Vocabulary &vocabulary, Budget &budget) {
  StageGraph stages(liveness, vocabulary, budget, DeadEnds::Keep);
  ExpandedGraph expansion;
  Store<NodeId, Node> &nodes = expansion.graph.nodes;
  // Each stage is an empty node with the same number, and each edge a node with its events.
  nodes.resize(stages.unfolding.size(), {.branch = Graph::root});
  NodeId end = nodes.add({.branch = Graph::root});
  expansion.graph.branches.add({NodeId(Unfolding::initial.index), end});
  for (uint32_t index = 0; index < stages.unfolding.size(); ++index) {
    StageId stage(index);
    NodeId node(index);
    for (Unfolding::Edge edge : stages.edgesFrom(stage)) {
      NodeId way = nodes.add({.successors = {NodeId(edge.target.index)}, .branch = Graph::root});
      llvm::append_range(nodes[way].occurrences, llvm::make_pointee_range(edge.ran));
      nodes[node].successors.push_back(way);
    }
    if (stages.unfolding.isFinal(stage))
      nodes[node].successors.push_back(end);
    NodeId token = stages.unfolding.plan(stage).token;
    if (token && liveness.graph.nodes[token].chooses()) {
      nodes[node].isChoice = true;
      expansion.choices[node] = token;
    }
  }
  return expansion;
}

} // namespace parley
