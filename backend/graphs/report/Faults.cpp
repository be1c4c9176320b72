#include "backend/graphs/report/Faults.h"

#include "backend/graphs/Analyses.h"
#include "backend/graphs/Races.h"
#include "backend/graphs/Witnesses.h"
#include "backend/replay/Scenario.h"
#include "ir/graph/Structure.h"
#include "ir/support/Text.h"
#include "passes/graph/choices/LocalChoice.h"

namespace parley {

Faults::Faults(ObjectId graph, const Query &query, size_t limit)
    : id(graph), query(query), vocabulary(query.vocabulary()), liveness(livenessOf(graph, query)),
      graph(liveness.graph), name(quote(query.module()[graph].name)), limit(limit) {}

Diagnostic Faults::at(NodeId node, Code code, const llvm::Twine &message) const {
  Diagnostic diagnostic = {code, graph.nodes[node].loc, message.str()};
  addContext(diagnostic, graph.nodes[node].reference);
  return diagnostic;
}

void Faults::addContext(Diagnostic &diagnostic, ReferenceId reference) const {
  diagnostic.context = chainOf(reference, graph);
  if (!diagnostic.context.empty() && diagnostic.context.back() != diagnostic.loc)
    diagnostic.note(diagnostic.context.back(), "it is part of " + name + " through this reference");
}

ReferenceId Faults::referenceAt(Loc loc) const {
  for (const Node &node : graph.nodes)
    for (const Occurrence &occurrence : node.occurrences)
      if (occurrence.loc == loc)
        return occurrence.reference;
  throw InternalError("a fault is about an event that the graph lacks");
}

Witness Faults::stepsTo(NodeId node) const {
  return witnessOf(liveness.occurrencesOn(liveness.pathTo(node)));
}

std::optional<Witness> Faults::runnable(const Witness &steps) const {
  Witness witness = scheduleOf(steps, vocabulary);
  if (witness.steps.size() == steps.steps.size() && replay(witness, vocabulary).runs)
    return witness;
  return std::nullopt;
}

std::vector<Diagnostic> Faults::deadEnds() const {
  std::vector<Diagnostic> found;
  for (uint32_t index : liveness.reachedInOrder()) {
    NodeId node(index);
    bool isFirstDead = node == graph.start() || liveness.canFinish(liveness.parentOf(node));
    if (liveness.canFinish(node) || !isFirstDead || found.size() == limit)
      continue;
    const std::string &nodeName = graph.nodes[node].name;
    std::string subject = nodeName.empty() ? "this node" : "node " + quote(nodeName);
    found.push_back(at(node, Code::DeadNode,
                       node == graph.start() ? name + " has no path from 'start' to 'end'"
                                             : subject + " cannot reach 'end'"));
    found.back().witness = runnable(stepsTo(node));
  }
  return found;
}

std::vector<Diagnostic> Faults::unreachedNodes() const {
  // What follows a dead end is unreached for that reason, which has a warning of its own.
  std::vector<Diagnostic> found;
  if (!liveness.canFinish(graph.start()))
    return found;
  llvm::DenseSet<std::pair<llvm::StringRef, ReferenceId>> accountedFor;
  for (uint32_t node : liveness.reachedInOrder())
    accountedFor.insert({graph.nodes[NodeId(node)].name, graph.nodes[NodeId(node)].reference});
  llvm::DenseSet<llvm::StringRef> reported;
  for (NodeId node : graph.nodes.ids()) {
    const Node &data = graph.nodes[node];
    if (found.size() < limit && !liveness.isReached(node) && !data.name.empty() &&
        !accountedFor.contains({data.name, data.reference}) && reported.insert(data.name).second)
      found.push_back(
          at(node, Code::DeadNode, "node " + quote(data.name) + " cannot be reached from 'start'"));
  }
  return found;
}

std::vector<Diagnostic> Faults::nonLocalChoices() const {
  std::vector<Diagnostic> found;
  for (NonLocalChoice choice : findNonLocalChoices(liveness, vocabulary, query.budget, limit)) {
    found.push_back(at(choice.node, Code::NonLocalChoice, ""));
    explainChoice(found.back(), runnable(stepsTo(choice.node)), choice.firsts, vocabulary);
  }
  return found;
}

std::vector<Diagnostic> Faults::race() const {
  std::optional<Race> race = findRace(id, query);
  if (!race)
    return {};
  const Event &early = vocabulary.events[race->early.event];
  Diagnostic diagnostic = {Code::Race, race->early.loc,
                           vocabulary.spell(early.label) + " from " + vocabulary.spell(early.peer) +
                               " can reach " + vocabulary.spell(early.process) + " earlier than " +
                               name + " allows"};
  diagnostic.note(race->overtaken.loc,
                  "nothing makes it wait until " + vocabulary.spell(race->overtaken.event));
  addContext(diagnostic, referenceAt(race->early.loc));
  diagnostic.witness = race->witness;
  return {diagnostic};
}

void explainChoice(Diagnostic &choice, std::optional<Witness> wayThere,
                   const std::array<Occurrence, 2> &firsts, const Vocabulary &vocabulary) {
  auto nameOf = [&](const Occurrence &move) {
    return vocabulary.spell(vocabulary.events[move.event].process);
  };
  choice.message = "both " + nameOf(firsts[0]) + " and " + nameOf(firsts[1]) +
                   " can move first after this choice, so they may not choose alike";
  choice.witness = std::move(wayThere);
  for (const Occurrence &move : firsts) {
    choice.note(move.loc, nameOf(move) + " can move first here");
    if (choice.witness)
      choice.witness->steps.push_back(
          {move.event, move.loc, nameOf(move) + " goes ahead by itself"});
  }
  confirmReplay(!choice.witness || replay(*choice.witness, vocabulary).runs);
}

Outcome failureOf(Diagnostic fault, llvm::StringRef complaint, const Query &query) {
  Outcome outcome = Outcome::fails(query.quoted(0) + " " + complaint);
  outcome.note(fault.loc, fault.message);
  llvm::append_range(outcome.notes, fault.notes);
  outcome.witness = std::move(fault.witness);
  return outcome;
}

} // namespace parley
