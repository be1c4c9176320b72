#include "backend/events/Rules.h"

#include "backend/graphs/Analyses.h"
#include "backend/graphs/GraphFacts.h"

#include "llvm/ADT/SetVector.h"

namespace parley::events {
namespace {

const Liveness &safeLivenessOf(ObjectId graph, const Query &query) {
  requireSafe(graph, query);
  return livenessOf(graph, query);
}

} // namespace

Rules::Rules(ObjectId graph, const Query &query)
    : vocabulary(query.vocabulary()), budget(query.budget),
      stages(safeLivenessOf(graph, query), vocabulary, budget, DeadEnds::Drop) {
  findLaterProcesses();
  ids.intern({});
  choices.push_back({Unfolding::initial});
}

void Rules::findLaterProcesses() {
  std::vector<Digraph::Arc> arcs;
  for (uint32_t stage = 0; stage < stages.unfolding.size(); ++stage)
    for (const Unfolding::Edge &edge : stages.edgesFrom(StageId(stage)))
      arcs.emplace_back(stage, edge.target.index);
  components = findComponents(Digraph(stages.unfolding.size(), arcs));
  Digraph members = components.members();
  laterProcesses.assign(components.size(), llvm::BitVector(vocabulary.processes.size()));
  for (auto [component, later] : llvm::enumerate(laterProcesses)) {
    for (uint32_t stage : members.successors(component)) {
      for (const Unfolding::Edge &edge : stages.edgesFrom(StageId(stage))) {
        later |= laterProcesses[components.of[edge.target.index]];
        for (const Occurrence *occurrence : edge.ran)
          later.set(vocabulary.events[occurrence->event].process.index);
      }
    }
  }
}

std::vector<Unfolding::Edge> Rules::waysFrom(StageId stage) const {
  std::vector<Unfolding::Edge> ways;
  llvm::DenseSet<std::pair<StageId, llvm::ArrayRef<const Occurrence *>>> seen;
  llvm::SetVector<StageId> reached;
  reached.insert(stage);
  for (size_t next = 0; next < reached.size(); ++next) {
    for (const Unfolding::Edge &edge : stages.edgesFrom(reached[next])) {
      if (edge.ran.empty())
        reached.insert(edge.target);
      else if (seen.insert({edge.target, edge.ran}).second)
        ways.push_back(edge);
    }
  }
  return ways;
}

std::vector<uint32_t> Rules::addEvents(const Unfolding::Edge &edge, Frontier &frontier,
                                       Production &rule) const {
  std::vector<uint32_t> firsts;
  uint32_t firstOfNode = rule.vertexCount();
  for (const Occurrence *occurrence : edge.ran) {
    budget.check();
    if (frontier.add({occurrence->event, occurrence->loc}, vocabulary.events[occurrence->event],
                     firstOfNode, rule))
      firsts.push_back(rule.vertexCount() - 1);
  }
  return firsts;
}

StageId Rules::addStretch(StageId stage, Frontier &frontier, Production &rule) const {
  for (auto edges = stages.edgesFrom(stage); edges.size() == 1; edges = stages.edgesFrom(stage)) {
    addEvents(edges.front(), frontier, rule);
    stage = edges.front().target;
  }
  return stage;
}

void Rules::addHyperarc(StageId stage, Frontier frontier, Production &rule) {
  const llvm::BitVector &later = laterProcesses[components.of[stage.index]];
  if (later.none())
    return;
  frontier.forgetProcessesBut([&](ProcessId process) { return later[process.index]; });
  std::vector<uint32_t> joints = frontier.renumber();
  std::vector<uint32_t> words = {stage.index};
  frontier.encode(words);
  auto [id, isNew] = ids.intern(words);
  if (isNew) {
    budget.addStates();
    choices.push_back({stage, std::move(frontier)});
  }
  rule.hyperarcs.push_back({id, std::move(joints)});
}

Production Rules::make(uint32_t index) {
  const Choice &choice = choices[index];
  Production rule = {choice.frontier.farVertices()};
  if (index == 0) {
    Frontier frontier;
    StageId stage = addStretch(choice.stage, frontier, rule);
    addHyperarc(stage, std::move(frontier), rule);
    return rule;
  }

  std::vector<uint32_t> rivals;
  for (const Unfolding::Edge &way : waysFrom(choice.stage)) {
    Frontier frontier = choice.frontier;
    std::vector<uint32_t> firsts = addEvents(way, frontier, rule);
    checkGrammarSize(rule.edges.size() + firsts.size() * rivals.size());
    for (uint32_t first : firsts)
      for (uint32_t rival : rivals)
        rule.edges.push_back({Edge::Kind::Conflict, rival, first});
    llvm::append_range(rivals, firsts);

    frontier.choose(firsts.front());
    StageId stage = addStretch(way.target, frontier, rule);
    if (components.of[stage.index] == components.of[choice.stage.index])
      frontier.leaveBehind(rule.arity());
    addHyperarc(stage, std::move(frontier), rule);
  }
  return rule;
}

} // namespace parley::events
