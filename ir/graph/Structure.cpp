#include "ir/graph/Structure.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace parley {

namespace {

/// For each branch but the root, whether it can reach its end.
Store<BranchId, bool> findFinishingBranches(const Graph &graph) {
  Store<BranchId, bool> finishes(graph.branches.size());
  auto isPassable = [&](const Node &node) {
    return llvm::all_of(node.branches, [&](BranchId inner) { return bool(finishes[inner]); });
  };
  // An inner branch comes after the one around it.
  for (BranchId id(graph.branches.size() - 1); id != Graph::root; --id.index) {
    llvm::SmallSetVector<NodeId, 8> reached;
    reached.insert(graph.branches[id].start);
    for (size_t next = 0; next < reached.size(); ++next)
      if (const Node &node = graph.nodes[reached[next]]; isPassable(node))
        reached.insert_range(node.successors);
    finishes[id] = reached.contains(graph.branches[id].end);
  }
  return finishes;
}

} // namespace

Digraph edgesOf(const Graph &graph) {
  std::vector<Digraph::Arc> arcs;
  for (NodeId id : graph.nodes.ids())
    for (NodeId next : graph.nodes[id].successors)
      arcs.emplace_back(id.index, next.index);
  return {graph.nodes.size(), arcs};
}

Digraph sequentialEdgesOf(const Graph &graph) {
  Store<BranchId, bool> finishes = findFinishingBranches(graph);
  std::vector<Digraph::Arc> arcs;
  for (NodeId id : graph.nodes.ids()) {
    NodeId last = id;
    bool isPassable = true;
    for (BranchId branch : graph.nodes[id].branches) {
      arcs.emplace_back(last.index, graph.branches[branch].start.index);
      if (finishes[branch])
        last = graph.branches[branch].end;
      else
        isPassable = false;
    }
    if (isPassable)
      for (NodeId next : graph.nodes[id].successors)
        arcs.emplace_back(last.index, next.index);
  }
  return {graph.nodes.size(), arcs};
}

Store<BranchId, bool> findSharingBranches(const Graph &graph, const Vocabulary &vocabulary) {
  Store<BranchId, llvm::DenseSet<ProcessId>> processes(graph.branches.size());
  for (const Node &node : graph.nodes)
    if (node.branch != Graph::root)
      for (const Occurrence &occurrence : node.occurrences)
        processes[node.branch].insert(vocabulary.events[occurrence.event].process);

  Store<BranchId, bool> sharing(graph.branches.size());
  // An inner `par` comes after the one around it.
  for (const Node &par : llvm::reverse(graph.nodes)) {
    llvm::DenseMap<ProcessId, BranchId> firstUser;
    for (BranchId branch : par.branches) {
      for (ProcessId process : processes[branch]) {
        auto [user, isFirst] = firstUser.try_emplace(process, branch);
        if (!isFirst)
          sharing[branch] = sharing[user->second] = true;
        processes[par.branch].insert(process);
      }
      processes[branch] = {};
    }
  }
  for (const Node &par : graph.nodes)
    for (BranchId branch : par.branches)
      sharing[branch] = sharing[branch] || sharing[par.branch];
  return sharing;
}

NodeId findLoopInSharingBranch(const Graph &graph, const Vocabulary &vocabulary) {
  if (!graph.hasPar())
    return {};
  Store<BranchId, bool> sharing = findSharingBranches(graph, vocabulary);
  Components components = findComponents(edgesOf(graph));
  for (NodeId id : graph.nodes.ids())
    if (sharing[graph.nodes[id].branch] && components.cyclic[components.of[id.index]])
      return id;
  return {};
}

bool beginsArrow(const Node &node, size_t index, const Vocabulary &vocabulary) {
  const Occurrence &first = node.occurrences[index];
  if (!first.pair || index + 1 == node.occurrences.size())
    return false;
  const Occurrence &second = node.occurrences[index + 1];
  const Event &send = vocabulary.events[first.event];
  const Event &receive = vocabulary.events[second.event];
  return first.pair == second.pair && send.isSend() && receive.isReceive() &&
         send.channel == receive.channel && send.label == receive.label;
}

bool hasWholeArrows(const Node &node, const Vocabulary &vocabulary, bool allowHalves) {
  for (size_t index = 0; index < node.occurrences.size(); ++index) {
    const Occurrence &occurrence = node.occurrences[index];
    if (beginsArrow(node, index, vocabulary))
      ++index;
    else if (occurrence.pair || !(allowHalves || vocabulary.events[occurrence.event].isAction()))
      return false;
  }
  return true;
}

bool isPrintable(const Graph &graph, const Vocabulary &vocabulary) {
  return graph.extraOrder.empty() && llvm::all_of(graph.nodes, [&](const Node &node) {
           return hasWholeArrows(node, vocabulary, /*allowHalves=*/true);
         });
}

bool liesWithin(NodeId node, NodeId par, const Graph &graph) {
  do
    node = graph.branches[graph.nodes[node].branch].par;
  while (node && node != par);
  return bool(node);
}

NodeId nodeOf(const Occurrence *occurrence, const Graph &graph) {
  return *llvm::find_if(graph.nodes.ids(), [&](NodeId node) {
    return llvm::is_contained(llvm::make_pointer_range(graph.nodes[node].occurrences), occurrence);
  });
}

std::vector<Loc> chainOf(ReferenceId innermost, const Graph &graph) {
  std::vector<Loc> locs;
  for (ReferenceId id = innermost; id; id = graph.references[id].parent)
    locs.push_back(graph.references[id].loc);
  return locs;
}

} // namespace parley
