#include "passes/graph/unfold/StageGraph.h"

namespace parley {
namespace {

bool hasOneInterleaving(const Pars &pars, NodeId par) {
  return pars.isLoose(par) && !pars.sharesProcess(par);
}

} // namespace

StageGraph::StageGraph(const Liveness &liveness, const Vocabulary &vocabulary, Budget &budget,
                       DeadEnds deadEnds)
    : unfolding(liveness, vocabulary, budget, hasOneInterleaving), liveness(liveness),
      deadEnds(deadEnds) {
  for (uint32_t id = 0; id < unfolding.size(); ++id) {
    expand(StageId(id));
    firstEdge.push_back(edges.size());
  }
  keepWhatLeadsToGoals();
}

bool StageGraph::isInDeadEnd(StageId id) const {
  return !llvm::all_of(unfolding[id].tokens,
                       [&](NodeId token) { return liveness.canFinish(token); });
}

bool StageGraph::isGoal(StageId id) const {
  return unfolding.isFinal(id) ||
         (deadEnds == DeadEnds::Keep && unfolding[id].strands.empty() && isInDeadEnd(id));
}

void StageGraph::expand(StageId id) {
  // Safety says nothing of a node that cannot reach `end`, so its channels may vary without limit.
  constexpr unsigned variantsOfDeadNode = 64;
  Unfolding::Plan plan = unfolding.plan(id);
  for (uint32_t strand : plan.commitments)
    edges.push_back(unfolding.commit(id, strand));
  if (!plan.token)
    return;
  if (isInDeadEnd(id) && ++variants[plan.token] > variantsOfDeadNode) {
    isCutShort = true;
    return;
  }
  for (NodeId successor : unfolding.successorsOf(plan.token)) {
    if (deadEnds == DeadEnds::Drop && !liveness.canFinish(successor))
      continue;
    std::optional<Unfolding::Edge> edge = unfolding.advance(id, plan.token, successor);
    if (edge)
      edges.push_back(*edge);
    else if (!unfolding.isDoomed(id))
      Unfolding::giveUpOnTangledLoop();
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
