#include "passes/graph/unfold/StageGraph.h"

#include "ir/graph/Structure.h"

#include "llvm/ADT/SetVector.h"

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
                       DeadEnds deadEnds, Credit credit)
    : unfolding(liveness, vocabulary, budget, hasOneInterleaving, credit), liveness(liveness),
      deadEnds(deadEnds) {
  if (deadEnds == DeadEnds::Keep)
    reachesBranchEnd = findNodesBeforeBranchEnds(liveness.graph);
  uint32_t expanded = 0;
  do {
    for (; expanded < unfolding.size(); ++expanded) {
      expand(StageId(expanded));
      firstEdge.push_back(edges.size());
    }
    keepWhatLeadsToGoals();
  } while (!stuck.empty() && stallWhatIsStuckAnyway());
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
  Unfolding::Plan plan = unfolding.plan(id);
  for (uint32_t strand : plan.commitments)
    edges.push_back(unfolding.commit(id, strand));
  if (plan.token) {
    moveToken(id, plan.token);
  } else if (plan.commitments.empty() && isInDeadEnd(id) && !unfolding[id].strands.empty()) {
    stuck.insert(id);
    edges.push_back({id});
  }
}

void StageGraph::moveToken(StageId id, NodeId token) {
  // Safety says nothing of a node that cannot reach `end`, so its channels may vary without limit.
  constexpr unsigned variantsOfDeadNode = 64;
  if (isInDeadEnd(id) && ++variants[token] > variantsOfDeadNode) {
    isCutShort = true;
    return;
  }
  if (deadEnds == DeadEnds::Keep && holdsUpPar(token))
    edges.push_back(unfolding.halt(id, token));
  for (NodeId successor : unfolding.successorsOf(token)) {
    if (deadEnds == DeadEnds::Drop && !liveness.canFinish(successor))
      continue;
    std::optional<Unfolding::Edge> edge = unfolding.advance(id, token, successor);
    if (edge)
      edges.push_back(*edge);
    else if (!unfolding.isDoomed(id))
      throw TangledLoop();
    else if (deadEnds == DeadEnds::Keep && isInDeadEnd(id))
      isCutShort = true;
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

/// An interleaving that gets stuck does not count if another gets through. Gives whether any stage
/// has stalled.
bool StageGraph::stallWhatIsStuckAnyway() {
  size_t stuckBefore = stuck.size();
  llvm::SetVector<StageId> reached;
  reached.insert(Unfolding::initial);
  for (size_t done = 0; done < reached.size(); ++done) {
    StageId id = reached[done];
    if (stuck.erase(id)) {
      edges[firstEdge[id.index]] = unfolding.stall(id);
      continue;
    }
    bool hasWayThrough = kept[id.index] && !unfolding.plan(id).commitments.empty();
    for (uint32_t index = firstEdge[id.index]; index < firstEdge[id.index + 1]; ++index)
      if (StageId next = edges[index].target; !hasWayThrough || kept[next.index])
        reached.insert(next);
  }
  return stuck.size() < stuckBefore;
}

llvm::SmallVector<Unfolding::Edge, 2> StageGraph::edgesFrom(StageId id) const {
  llvm::SmallVector<Unfolding::Edge, 2> result;
  for (uint32_t index = firstEdge[id.index]; index < firstEdge[id.index + 1]; ++index)
    if (kept[edges[index].target.index])
      result.push_back(edges[index]);
  return result;
}

} // namespace parley
