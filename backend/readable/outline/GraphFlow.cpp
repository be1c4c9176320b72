#include "backend/readable/outline/GraphFlow.h"

#include "ir/graph/Structure.h"

namespace parley::outline {

GraphFlow::GraphFlow(const Graph &graph, const Vocabulary &vocabulary, Keep keep, Pieces &pieces,
                     Budget &budget, Finisher finish)
    : graph(graph), vocabulary(vocabulary), keep(keep), pieces(pieces), budget(budget),
      finish(finish), liveness(graph), members(graph.branches.size()), ends(graph.nodes.size()) {
  for (NodeId id : graph.nodes.ids())
    if (isKept(id))
      members[graph.nodes[id].branch].push_back(id);
}

Stretch GraphFlow::bodyOf(NodeId id) {
  const Node &node = graph.nodes[id];
  if (!node.branches.empty()) {
    std::vector<Stretch> branches;
    for (BranchId branch : node.branches)
      branches.push_back(read(branch));
    return pieces.make(
        {.kind = Statement::Kind::Par, .loc = node.loc, .origin = id, .reference = node.reference},
        std::move(branches));
  }
  Stretch body;
  for (size_t index = 0; index < node.occurrences.size(); ++index) {
    const Occurrence &first = node.occurrences[index];
    Statement statement = {
        .event = first.event, .loc = first.loc, .origin = id, .reference = first.reference};
    if (beginsArrow(node, index, vocabulary)) {
      statement.kind = Statement::Kind::Arrow;
      statement.receive = node.occurrences[++index].event;
    }
    body.append(pieces.make(std::move(statement)));
  }
  return body;
}

/// The nodes inside a `par` have the name of the declared node around it, and are not that node.
bool GraphFlow::isDeclared(NodeId id) const {
  const Node &node = graph.nodes[id];
  NodeId par = graph.branches[node.branch].par;
  return keep == Keep::Nodes && !node.name.empty() && (!par || graph.nodes[par].name != node.name);
}

/// What is left of a declared node is a run of nodes with its name. Any other node is by itself.
std::vector<llvm::ArrayRef<NodeId>> GraphFlow::groupsOf(BranchId branch) const {
  std::vector<llvm::ArrayRef<NodeId>> groups;
  for (llvm::ArrayRef<NodeId> rest = members[branch]; !rest.empty();) {
    auto hasSameName = [&](NodeId id) { return graph.nodes[id].name == graph.nodes[rest[0]].name; };
    groups.push_back(isDeclared(rest[0]) ? rest.take_while(hasSameName) : rest.take_front());
    rest = rest.drop_front(groups.back().size());
  }
  return groups;
}

void GraphFlow::addNodes(llvm::ArrayRef<NodeId> group, Flow &flow) {
  for (NodeId id : group) {
    budget.check();
    const Node &node = graph.nodes[id];
    Stretch body = bodyOf(id);
    bool isLoneChoice = keep == Keep::Nodes && node.isChoice && node.successors.size() == 1;
    Flow::Junction out =
        flow.addJunction({node.loc, id, node.reference, /*isPinned=*/false, isLoneChoice});
    Flow::Junction in = body.isBlank() ? out : flow.addJunction({node.loc, id, node.reference});
    if (in != out)
      flow.addEdge(in, out, std::move(body));
    ends[id] = {in, out, in};
  }
  NodeId first = group.front();
  if (!isDeclared(first))
    return;
  // A node that branches is located at its name.
  const Node &last = graph.nodes[group.back()];
  Loc loc = last.successors.size() > 1 ? last.loc : graph.nodes[first].loc;
  ends[first].door = flow.addJunction({.loc = loc, .isPinned = true});
  flow.addEdge(ends[first].door, ends[first].in, {.declared = first});
}

void GraphFlow::addEdges(llvm::ArrayRef<NodeId> group, Flow &flow) {
  auto isOutside = [&](NodeId id) { return id < group.front() || id > group.back(); };
  // An edge from a declared node to itself leaves the same place as its other edges.
  auto leaves = [&](NodeId id) { return llvm::any_of(graph.nodes[id].successors, isOutside); };
  bool lastLeaves = leaves(group.back()) || llvm::none_of(group, leaves);
  // The ways out of a declared node all lead to the same nodes, through one junction.
  llvm::SmallVector<NodeId> sharedTargets;
  Flow::Junction exit = 0;
  for (NodeId id : group) {
    llvm::SmallVector<NodeId> targets;
    for (NodeId next : llvm::make_filter_range(graph.nodes[id].successors,
                                               [&](NodeId next) { return isKept(next); })) {
      if (!isDeclared(id))
        flow.addEdge(ends[id].out, ends[next].door);
      else if (isOutside(next) || (next == group.front() && id == group.back() && lastLeaves))
        targets.push_back(next);
      else
        flow.addEdge(ends[id].out, ends[next].in);
    }
    if (targets.empty())
      continue;
    if (targets != sharedTargets) {
      sharedTargets = targets;
      exit = flow.addJunction({.loc = graph.nodes[id].loc, .isPinned = true});
      for (NodeId next : targets)
        flow.addEdge(exit, ends[next].door);
    }
    flow.addEdge(ends[id].out, exit);
  }
}

Stretch GraphFlow::read(BranchId branch) {
  Flow flow(pieces, budget);
  std::vector<llvm::ArrayRef<NodeId>> groups = groupsOf(branch);
  for (llvm::ArrayRef<NodeId> group : groups)
    addNodes(group, flow);
  for (llvm::ArrayRef<NodeId> group : groups)
    addEdges(group, flow);
  const Branch &terminals = graph.branches[branch];
  if (isKept(terminals.start)) {
    flow.addEdge(Flow::start, ends[terminals.start].door);
    flow.addEdge(ends[terminals.end].out, Flow::end);
  }
  return finish(flow);
}

} // namespace parley::outline
