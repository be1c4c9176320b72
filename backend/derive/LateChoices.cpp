#include "backend/derive/LateChoices.h"

#include "backend/automata/Basics.h"
#include "backend/checks/Deciders.h"
#include "backend/derive/GraphSchedules.h"
#include "backend/graphs/Analyses.h"
#include "backend/graphs/Bounds.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/decide/Shape.h"
#include "backend/graphs/report/Faults.h"

#include "llvm/ADT/SetVector.h"

namespace parley {
namespace {

/// A graph that is not cooperative can have endlessly many residuals.
constexpr size_t mostGapsUnlessCooperative = 8;

/// A breadth-first search of the runs. An event that is sure to come stays so until it has come,
/// so it is taken at once and alone.
class LateChoiceSearch {
public:
  LateChoiceSearch(const Nfa &trace, uint32_t bound, size_t gapLimit, const Query &query)
      : query(query), vocabulary(query.vocabulary()), bound(bound),
        schedules(trace, UINT32_MAX, gapLimit, vocabulary, query.budget) {}

  Outcome run() && {
    seen.insert(GraphSchedules::initial);
    visits.push_back({.step = {epsilon, GraphSchedules::initial}});
    for (size_t index = 0; index < visits.size(); ++index) {
      query.budget.addStates(1);
      State state = visits[index].step.target;
      if (const Move *sure = findSureMove(state)) {
        reach(index, *sure);
        continue;
      }
      if (llvm::SmallVector<Occurrence> firsts = firstsAt(state); firsts.size() > 1)
        return describe(index, {firsts[0], firsts[1]});
      for (const Move &move : schedules.optionsAt(state).moves)
        if (fits(state, move))
          reach(index, move);
    }
    if (schedules.lostWords())
      return Outcome::unknown("not every run of " + query.quoted(0) +
                              " was tried, as it is not cooperative");
    return Outcome::holds();
  }

private:
  struct Visit {
    size_t parent = 0;
    Move step;
  };

  const Event &eventOf(const Move &move) const { return vocabulary.events[EventId(move.letter)]; }

  void reach(size_t parent, const Move &move) {
    if (seen.insert(move.target).second)
      visits.push_back({parent, move});
  }

  /// The bound is kept here and not by `schedules`, as a send that lacks room can still be first.
  bool fits(State state, const Move &move) const {
    return !eventOf(move).isSend() || schedules.lengthAt(state, eventOf(move).channel) < bound;
  }

  const Move *findSureMove(State state) {
    const GraphSchedules::Options &options = schedules.optionsAt(state);
    llvm::SmallDenseMap<ProcessId, size_t> waysOn;
    for (const Move &move : options.moves)
      ++waysOn[eventOf(move).process];
    for (const GraphSchedules::Wait &wait : options.waits)
      ++waysOn[wait.process];
    for (const Move &move : options.moves) {
      ProcessId process = eventOf(move).process;
      if (waysOn[process] == 1 && std::ranges::binary_search(options.unfinished, process) &&
          fits(state, move))
        return &move;
    }
    return nullptr;
  }

  /// Messages in transit count as received, so the search goes past their receives.
  std::optional<Occurrence> firstOf(ProcessId process, State start) {
    llvm::SmallSetVector<State, 8> reached;
    reached.insert(start);
    for (size_t index = 0; index < reached.size(); ++index) {
      for (const Move &move : schedules.optionsAt(reached[index]).moves) {
        if (eventOf(move).process != process)
          continue;
        if (!eventOf(move).isReceive())
          return Occurrence{EventId(move.letter), move.loc};
        reached.insert(move.target);
      }
    }
    return std::nullopt;
  }

  /// One for each process that can move first.
  llvm::SmallVector<Occurrence> firstsAt(State state) {
    llvm::SmallSetVector<ProcessId, 8> movers;
    for (const Move &move : schedules.optionsAt(state).moves)
      movers.insert(eventOf(move).process);
    llvm::SmallVector<Occurrence> firsts;
    for (ProcessId process : movers)
      if (std::optional<Occurrence> first = firstOf(process, state))
        firsts.push_back(*first);
    return firsts;
  }

  Outcome describe(size_t index, const std::array<Occurrence, 2> &firsts) const {
    Witness run;
    for (; index != 0; index = visits[index].parent)
      run.steps.push_back({EventId(visits[index].step.letter), visits[index].step.loc});
    std::ranges::reverse(run.steps);
    Diagnostic fault = {Code::NonLocalChoice, query.module()[query.objectId(0)].loc};
    explainChoice(fault, std::move(run), firsts, vocabulary);
    return failureOf(std::move(fault), "has a non-local choice", query);
  }

  const Query &query;
  const Vocabulary &vocabulary;
  uint32_t bound;
  GraphSchedules schedules;
  llvm::DenseSet<State> seen;
  std::vector<Visit> visits;
};

/// Whether each way on from the node ends at once, or begins with an event of its own.
bool waysDifferAtOnce(const Node &node, const Liveness &liveness) {
  llvm::SmallDenseSet<EventId> firsts;
  return llvm::all_of(node.successors, [&](NodeId id) {
    const Node &next = liveness.graph.nodes[id];
    if (next.occurrences.empty())
      return !next.chooses() && liveness.distanceToEnd(id) <= 1;
    return firsts.insert(next.occurrences.front().event).second;
  });
}

/// Whether the channels are empty at each choice, and its ways differ at once. If such choices are
/// local where they stand, none of them can be put later.
bool choosesPlainly(const Liveness &liveness, const Vocabulary &vocabulary) {
  std::vector<size_t> inTransit(liveness.graph.nodes.size());
  for (uint32_t index : liveness.reachedInOrder()) {
    const Node &node = liveness.graph.nodes[NodeId(index)];
    size_t &count = inTransit[index];
    count = inTransit[liveness.parentOf(NodeId(index)).index];
    for (const Occurrence &occurrence : node.occurrences) {
      count += vocabulary.events[occurrence.event].isSend() ? 1 : 0;
      count -= vocabulary.events[occurrence.event].isReceive() ? 1 : 0;
    }
    if (node.chooses() && (count != 0 || !waysDifferAtOnce(node, liveness)))
      return false;
  }
  return true;
}

} // namespace

Outcome decideLateChoices(const Nfa &trace, uint32_t bound, size_t gapLimit, const Query &query) {
  if (isEmptyWhenTrimmed(trace))
    return Outcome::holds();
  return LateChoiceSearch(trace, bound, gapLimit, query).run();
}

Outcome decideLocalChoice(const Query &query) {
  ObjectId graph = query.objectId(0);
  if (!query.module()[graph].derivation)
    return decideWrittenChoices(query);
  if (query.options.reduce && choosesPlainly(livenessOf(graph, query), query.vocabulary()) &&
      decideWrittenChoices(query).verdict == Verdict::Holds)
    return Outcome::holds();
  const Nfa &trace = traceOf(graph, query);
  auto bound = std::get<uint32_t>(findLeastBound({trace, query.vocabulary()}, query.budget));
  size_t gapLimit = isCooperative(graph, query) ? SIZE_MAX : mostGapsUnlessCooperative;
  return decideLateChoices(trace, bound, gapLimit, query);
}

} // namespace parley
