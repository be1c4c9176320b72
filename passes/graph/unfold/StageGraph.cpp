#include "passes/graph/unfold/StageGraph.h"

#include "ir/graph/Structure.h"

namespace parley {
namespace {

bool hasOneInterleaving(const Pars &pars, NodeId par) {
  return pars.isLoose(par) && !pars.sharesProcess(par);
}

llvm::BitVector findNodesBeforeBranchEnds(const Graph &graph) {
  std::vector<uint32_t> ends;
  for (const Branch &branch : graph.branches)
    ends.push_back(branch.end.index);
  return reachable(edgesOf(graph).reversed(), ends);
}

} // namespace

StageGraph::StageGraph(const Liveness &liveness, const Vocabulary &vocabulary, Budget &budget,
                       DeadEnds deadEnds)
    : unfolding(liveness, vocabulary, budget, hasOneInterleaving), liveness(liveness),
      deadEnds(deadEnds) {
  if (deadEnds == DeadEnds::Keep)
    reachesBranchEnd = findNodesBeforeBranchEnds(liveness.graph);
  for (uint32_t id = 0; id < unfolding.size(); ++id) {
    expand(StageId(id));
    firstEdge.push_back(edges.size());
  }
  keepWhatLeadsToGoals();
}

bool StageGraph::isInDeadEnd(StageId id) const {
  auto canFinish = [&](NodeId token) { return liveness.canFinish(token); };
  return unfolding[id].hasHalted || !llvm::all_of(unfolding[id].tokens, canFinish);
}

bool StageGraph::holdsUpPar(NodeId token) const {
  return !unfolding.isPlain(token) && liveness.graph.nodes[token].branch != Graph::root &&
         !reachesBranchEnd[token.index];
}

bool StageGraph::isGoal(StageId id) const {
  if (deadEnds == DeadEnds::Drop || !isInDeadEnd(id))
    return unfolding.isFinal(id);
  return unfolding[id].strands.empty();
}

void StageGraph::expand(StageId id) {
  // Safety says nothing of a node that cannot reach `end`, so its channels may vary without limit.
  constexpr unsigned variantsOfDeadNode = 64;
  Unfolding::Plan plan = unfolding.plan(id);
  for (uint32_t strand : plan.commitments)
    edges.push_back(unfolding.commit(id, strand));
  if (!plan.token) {
    if (plan.commitments.empty() && isInDeadEnd(id) && unfolding.isStuckAnyway(id))
      edges.push_back(unfolding.stall(id));
    return;
  }
  if (isInDeadEnd(id) && ++variants[plan.token] > variantsOfDeadNode) {
    isCutShort = true;
    return;
  }
  if (deadEnds == DeadEnds::Keep && holdsUpPar(plan.token))
    edges.push_back(unfolding.halt(id, plan.token));
  for (NodeId successor : unfolding.successorsOf(plan.token)) {
    if (deadEnds == DeadEnds::Drop && !liveness.canFinish(successor))
      continue;
    std::optional<Unfolding::Edge> edge = unfolding.advance(id, plan.token, successor);
    if (edge)
      edges.push_back(*edge);
    else if (!unfolding.isDoomed(id))
      throw Undecided("a branch of 'par' loops while earlier events of it wait for another branch");
  }
}

void StageGraph::keepWhatLeadsToGoals() {
  std::vector<uint32_t> targets;
  targets.reserve(edges.size());
  for (const Unfolding::Edge &edge : edges)
    targets.push_back(edge.target.index);
  std::vector<uint32_t> goals;
  for (uint32_t id = 0; id < unfolding.size(); ++id)
    if (isGoal(StageId(id)))
      goals.push_back(id);
  predecessors = Digraph(firstEdge, targets).reversed();
  kept = reachable(predecessors, goals);
}

llvm::SmallVector<Unfolding::Edge, 2> StageGraph::edgesFrom(StageId id) const {
  llvm::SmallVector<Unfolding::Edge, 2> result;
  for (uint32_t index = firstEdge[id.index]; index < firstEdge[id.index + 1]; ++index)
    if (kept[edges[index].target.index])
      result.push_back(edges[index]);
  return result;
}

} // namespace parley
