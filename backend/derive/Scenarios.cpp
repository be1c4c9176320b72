// `scenarios(S, k)` and `schedules(A, k)`.

#include "backend/derive/Scenarios.h"

#include "backend/automata/Minimize.h"
#include "backend/checks/Deciders.h"
#include "backend/derive/AllRuns.h"
#include "backend/derive/BoundedSchedules.h"
#include "backend/derive/NormalForm.h"
#include "backend/derive/Synchronous.h"
#include "backend/derive/SystemSchedules.h"
#include "backend/graphs/Bounds.h"
#include "backend/graphs/Compare.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/Residuals.h"
#include "backend/graphs/TraceGraph.h"
#include "backend/systems/Runs.h"
#include "ir/pattern/Pattern.h"
#include "ir/support/Text.h"

namespace parley {
namespace {

constexpr size_t searchSlack = 3'000;

/// A cooperative trace of those scenarios of `trace` that have a schedule within the bound. Whether
/// there is one is undecidable, so this tries the scenarios that a few gaps are enough to read.
Nfa makeCooperative(const Nfa &trace, uint32_t bound, ObjectId model, const Query &query) {
  const Vocabulary &vocabulary = query.vocabulary();
  Nfa bounded = compact(restrictToBound(trace, bound, vocabulary, query.budget), query.budget);
  if (isCooperative(addGraphOfTrace(bounded, model, query), query))
    return bounded;
  for (size_t gapLimit : {1, 2, 3, 4, 6}) {
    Residuals residuals(bounded, vocabulary, query.budget, gapLimit);
    BoundedSchedules space(bounded, bound, vocabulary, query.budget, &residuals);
    Nfa candidate = normalSchedules(space, vocabulary, query.budget);
    ObjectId graph = addGraphOfTrace(candidate, model, query);
    if (isCooperative(graph, query) && !findPathOutside(bounded, graph, query))
      return candidate;
  }
  throw Undecided(quote(query.module()[model].name) +
                  " has a loop whose processes are not connected by its messages, and no "
                  "cooperative graph with the same scenarios was found");
}

/// Whether the runs found so far already have every scenario of `all`.
bool haveAll(const Nfa &runs, const Nfa &all, const Query &query) try {
  return !findOutside(all, runs, query);
} catch (const Undecided &) {
  query.budget.check();
  return false;
}

/// Locks and shared variables can make every run of a scenario pass the bound although one of its
/// schedules does not. So with them, only a search without the bound is sure to find it.
Nfa exploreScenarios(ObjectId system, std::optional<uint32_t> bound,
                     const std::optional<SystemAutomata> &automata, Query query) {
  if (bound && passesMessagesOnly(system, query))
    query.within = *bound;
  auto [found, whyNot] = findAllRuns(system, Runs::Complete, query);
  if (found) {
    uint32_t peak = TraceMap(*found, query.vocabulary()).peak;
    return makeCooperative(*found, bound.value_or(peak), system, query);
  }

  if (automata && bound) {
    SystemSchedules space(*automata, *bound, query);
    Nfa all = normalSchedules(space, query.vocabulary(), query.budget);
    Outcome enough = examineRuns(system, Runs::Complete, query, [&](const RunAutomaton &runs) {
      return haveAll(runs.nfa, all, query) ? Outcome::fails("") : Outcome::unknown("");
    });
    if (enough.verdict == Verdict::Fails)
      return all;
  }
  throw Undecided("the scenarios of " + quote(query.module()[system].name) +
                  " cannot all be found, as " + whyNot);
}

Nfa schedulesOfTrace(const Nfa &trace, uint32_t bound, const Query &query) {
  // Branches that end alike would otherwise be told apart for as long as a process lags in one.
  Nfa merged = reduce(trace, query.budget);
  Residuals residuals(merged, query.vocabulary(), query.budget);
  BoundedSchedules space(merged, bound, query.vocabulary(), query.budget, &residuals);
  return allSchedules(space, query.vocabulary(), query.budget);
}

Nfa schedulesOfGraph(ObjectId graph, uint32_t bound, const Query &query) {
  const Nfa &trace = traceOf(graph, query);
  if (isCooperative(graph, query))
    return schedulesOfTrace(trace, bound, query);
  return schedulesOfTrace(makeCooperative(trace, bound, graph, query), bound, query);
}

Nfa schedulesOfSystem(ObjectId system, uint32_t bound, const Query &query) {
  std::optional<SystemAutomata> automata = SystemAutomata::of(system, query);
  if (!automata || !automata->exact)
    return schedulesOfTrace(exploreScenarios(system, bound, automata, query), bound, query);
  SystemSchedules space(*automata, bound, query);
  return allSchedules(space, query.vocabulary(), query.budget);
}

bool receivesAtOnce(const Nfa &dfa, const Vocabulary &vocabulary) {
  auto isReceive = [&](Move move) { return vocabulary.events[EventId(move.letter)].isReceive(); };
  return llvm::all_of(dfa.states, [&](const Nfa::StateData &state) {
    return llvm::all_of(state.moves, [&](Move move) {
      return !vocabulary.events[EventId(move.letter)].isSend() ||
             llvm::all_of(dfa.states[move.target].moves, isReceive);
    });
  });
}

/// The least schedule sends early, so its automaton must remember which messages are waiting. Where
/// no messages need to cross, whole arrows make one that is often exponentially smaller.
/// `least` took `effort` states to find.
Nfa preferArrows(Nfa least, size_t effort, ScheduleSpace &space, ObjectId model,
                 const Query &query) {
  if (receivesAtOnce(least, query.vocabulary()))
    return least;
  std::optional<Nfa> arrows =
      synchronousSchedules(space, effort + searchSlack, query.vocabulary(), query.budget);
  if (arrows && arrows->size() <= least.size() &&
      !findPathOutside(least, addGraphOfTrace(*arrows, model, query), query))
    return *arrows;
  return least;
}

/// Gives nothing if the search for the least schedules passes `stateLimit` states.
std::optional<Nfa> leastWithin(size_t stateLimit, ScheduleSpace &space, ObjectId model,
                               const Query &query) {
  uint64_t before = query.budget.states();
  std::optional<Nfa> least = normalSchedules(space, stateLimit, query.vocabulary(), query.budget);
  if (!least)
    return std::nullopt;
  return preferArrows(std::move(*least), query.budget.states() - before, space, model, query);
}

/// For a system that only passes messages.
std::optional<Nfa> boundedRunsWithin(size_t stateLimit, ObjectId system, uint32_t bound,
                                     Query query) {
  query.within = bound;
  // Which graph comes out must not depend on the command line.
  query.options = {};
  std::optional<Nfa> runs =
      findAllRuns(system, Runs::Complete, query, {.states = stateLimit}).automaton;
  return runs ? std::optional(compact(*runs, query.budget)) : std::nullopt;
}

/// The states of a search that grows no faster than the machines do.
size_t modestSearchOf(const SystemAutomata &automata) {
  constexpr size_t statesPerMove = 12;
  size_t moves = 0;
  for (const ProcessAutomaton &automaton : automata.processes)
    for (const Nfa::StateData &state : automaton.dfa.states)
      moves += state.moves.size();
  return statesPerMove * moves + searchSlack;
}

/// Each event becomes a class of its own.
Pattern patternOfEvents(Nfa automaton, const Vocabulary &vocabulary) {
  std::vector<LetterClass> classes;
  llvm::DenseMap<Letter, Letter> classOf;
  for (const Move &move : alphabetOf(automaton)) {
    const Event &event = vocabulary.events[EventId(move.letter)];
    classOf[move.letter] = classes.size();
    classes.push_back({.items = {EventFilter::of(event, vocabulary.labels[event.label])}});
  }
  for (Nfa::StateData &state : automaton.states)
    for (Move &move : state.moves)
      move.letter = classOf[move.letter];
  return Pattern::of(LetterKind::Event, std::move(classes), std::move(automaton));
}

} // namespace

ObjectId addGraphOfTrace(const Nfa &trace, ObjectId model, const Query &query) {
  const Object &object = query.module()[model];
  return query.module().add({ObjectKind::Graph, object.name, object.loc,
                             makeBody(graphOfTrace(trace, query.vocabulary(), object.loc))});
}

Nfa cooperativeTraceOf(ScheduleSpace &space, const SystemAutomata &automata, uint32_t bound,
                       ObjectId model, const Query &query) {
  constexpr size_t growth = 4;
  size_t limit = modestSearchOf(automata);
  if (std::optional<Nfa> trace = leastWithin(limit, space, model, query))
    return *trace;
  // The least schedules are many, and are not needed if arrows are sure to give every scenario.
  if (isSynchronous(automata, bound, limit, query))
    return *synchronousSchedules(space, SIZE_MAX, query.vocabulary(), query.budget);

  // The search of a system's runs leaves out the sends that nobody needs yet, which the least
  // schedules guess. Its graph is harder to read, and need not be cooperative.
  for (bool triesRuns = query.module()[model].kind == ObjectKind::System; triesRuns;) {
    limit *= growth;
    if (std::optional<Nfa> trace = leastWithin(limit, space, model, query))
      return *trace;
    if (std::optional<Nfa> runs = boundedRunsWithin(growth * limit, model, bound, query)) {
      if (isCooperative(addGraphOfTrace(*runs, model, query), query))
        return *runs;
      triesRuns = false;
    }
  }
  return *leastWithin(SIZE_MAX, space, model, query);
}

Nfa cooperativeTraceOf(ObjectId system, std::optional<uint32_t> bound, const Query &query) {
  std::optional<SystemAutomata> automata = bound ? SystemAutomata::of(system, query) : std::nullopt;
  if (!automata || !automata->exact)
    return exploreScenarios(system, bound, automata, query);
  SystemSchedules space(*automata, *bound, query);
  return cooperativeTraceOf(space, *automata, *bound, system, query);
}

Object::Body buildSystemScenarios(const Query &query) {
  Nfa trace = cooperativeTraceOf(query.objectId(0), *query.bound(1), query);
  return makeBody(graphOfTrace(trace, query.vocabulary(), query.object(0).loc));
}

Object::Body buildSchedules(const Query &query) {
  auto *schedulesOf =
      query.object(0).kind == ObjectKind::Graph ? schedulesOfGraph : schedulesOfSystem;
  Nfa schedules = schedulesOf(query.objectId(0), *query.bound(1), query);
  return makeBody(patternOfEvents(std::move(schedules), query.vocabulary()));
}

} // namespace parley
