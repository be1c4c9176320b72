// `included`, `equal` and `disjoint` where one side at least is a system, `conforms` and
// `realizable`. One side gives an automaton with a schedule of each scenario, and the other reads
// it.

#include "backend/systems/Compare.h"

#include "backend/automata/Search.h"
#include "backend/checks/Deciders.h"
#include "backend/graphs/Bounds.h"
#include "backend/graphs/Compare.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/locks/goals/Program.h"
#include "backend/logic/Reschedule.h"
#include "backend/replay/Scenario.h"
#include "backend/systems/Configurations.h"
#include "backend/systems/Runs.h"
#include "backend/systems/SystemAcceptor.h"
#include "backend/systems/tables/Compiled.h"
#include "passes/locks/Sections.h"

#include <set>

namespace parley {
namespace {

bool isGraph(const Query &query, size_t index) {
  return query.object(index).kind == ObjectKind::Graph;
}

Query swapped(const Query &query) { return query.with({query.arguments[1], query.arguments[0]}); }

/// Whether `SystemAcceptor` can read its scenarios.
bool isReadable(const Query &query, size_t index) {
  if (isGraph(query, index))
    return false;
  const Traits &traits = traitsOf(query.objectId(index), query);
  return traits.passesMessagesOnly() && !traits.recurses;
}

/// Whether it can be read as if it had no locks. That shows which scenarios it has, but not in
/// which schedules.
bool isReadableWithoutLocks(const Query &query, size_t index) {
  if (isGraph(query, index) || !query.options.reduce)
    return false;
  const Traits &traits = traitsOf(query.objectId(index), query);
  if (traits.spawns || traits.sharesVariables || traits.tries || traits.awaits || traits.recurses)
    return false;
  const locks::Program &program = locks::programOf(query.with({query.objectId(index)}));
  // A thread that can take a lock ever more often has no end of states to read.
  return program.flow.hoarded.empty() && locks::sectionsRunAlone(program.flow, program.facts) &&
         (!query.within || locks::sectionsSendOnce(program.flow, program.facts));
}

/// Of a system that can be read: whether its scenarios are all those in which each process does
/// something that it could do alone.
bool isProductOfProcesses(const Query &query, size_t index) {
  return !traitsOf(query.objectId(index), query).tags && !query.object(index).as<System>().final;
}

Tabulator tabulatorOf(const Query &query, size_t index) {
  return {query.object(index).as<System>(),
          query.vocabulary(),
          {TableOptions::Stops::Dropped},
          query.budget};
}

Outcome failsIf(std::optional<Witness> witness, const llvm::Twine &message) {
  Outcome outcome = witness ? Outcome::fails(message) : Outcome::holds();
  outcome.witness = std::move(witness);
  return outcome;
}

/// The second argument, a readable system, must have the path's scenario if and only if `has`.
std::optional<Witness> confirmRead(const std::optional<Path> &path, bool has, Query query) {
  if (!path)
    return std::nullopt;
  Witness witness = witnessOf(*path);
  query.within.reset();
  confirmReplay(hasRun(query.objectId(1), witness, true, query) == has);
  return witness;
}

std::set<ProcessId> processesOf(const Nfa &schedules, const Tabulator &system) {
  std::set<ProcessId> processes;
  for (const ThreadTable &table : system.tables().threads)
    processes.insert(table.process);
  for (const Nfa::StateData &state : schedules.states)
    for (const Move &move : state.moves)
      if (move.letter != epsilon)
        processes.insert(system.frames.vocabulary.events[EventId(move.letter)].process);
  return processes;
}

std::optional<Path> findUnread(const Nfa &schedules, Tabulator &system, const Query &query) {
  std::set<ProcessId> scopes = {ProcessId()};
  if (isProductOfProcesses(query, 1))
    scopes = processesOf(schedules, system);
  std::optional<Path> shortest;
  for (ProcessId scope : scopes) {
    SystemAcceptor acceptor(system, query.budget, scope);
    std::optional<Path> path = findMissingWord(schedules, acceptor, query.budget);
    if (path && (!shortest || wordOf(*path).size() < wordOf(*shortest).size()))
      shortest = std::move(path);
  }
  return shortest;
}

/// Everything that one process could do, whatever the others send it.
Nfa automatonOf(const ThreadTable &table) {
  Nfa nfa;
  nfa.addMove(Nfa::initial, epsilon, table.initial + 1);
  for (const LocalState &state : table.states) {
    State source = nfa.addState(state.isAtEnd());
    state.forEachMove([&](const LocalMove &move) {
      nfa.addMove(source, move.event ? move.event.index : epsilon, move.target + 1);
    });
  }
  return nfa;
}

/// A proof for two systems that looks at no channel: each process does no more in the first.
bool isIncludedByProcess(Tabulator &second, const Query &query) {
  if (!isReadable(query, 0) || !isProductOfProcesses(query, 1))
    return false;
  Compiled first(query.objectId(0), Detail::Events, {TableOptions::Stops::Dropped}, query);
  if (!first.tables().complete ||
      !llvm::equal(first.tables().threads, second.tables().threads,
                   [](auto &left, auto &right) { return left.process == right.process; }))
    return false;
  return llvm::none_of(first.tables().threads, [&](const ThreadTable &table) {
    SystemAcceptor acceptor(second, query.budget, table.process);
    return findMissingWord(automatonOf(table), acceptor, query.budget).has_value();
  });
}

Outcome decideInclusionInReadable(const Query &query) {
  Tabulator system = tabulatorOf(query, 1);
  if (isIncludedByProcess(system, query)) {
    Outcome outcome = Outcome::holds();
    if (std::optional<Diagnostic> warning = warnOfNoCompleteRun(query.objectId(0), query))
      outcome.diagnostics.push_back(*warning);
    return outcome;
  }
  return judgeScenarios(query, [&](const Nfa &schedules) {
    return lacksIf(confirmRead(findUnread(schedules, system, query), false, query), query);
  });
}

/// Against a system that must be explored too. Some of its runs may be enough to include the
/// schedules, but only all of them show that it lacks one.
Outcome compareWithExplored(const Nfa &schedules, const Query &query) {
  std::optional<Outcome> answer;
  Outcome search =
      examineRuns(query.objectId(1), Runs::Complete, query, [&](const RunAutomaton &runs) {
        std::optional<Witness> outside = findOutside(schedules, runs.nfa, query);
        if (!outside || runs.exact)
          answer = lacksIf(outside, query);
        return answer ? Outcome::fails("") : Outcome::unknown("");
      });
  if (!answer)
    throw Undecided("in " + query.quoted(1) + ", " + search.message);
  return *answer;
}

/// The first argument's scenarios are explored, and the second reads them.
Outcome decideDisjointnessInOrder(const Query &query) {
  if (isGraph(query, 1))
    return judgeScenarios(query, [&](const Nfa &schedules) {
      return sharesIf(findInside(schedules, query.objectId(1), query), query);
    });
  if (isReadable(query, 1)) {
    Tabulator system = tabulatorOf(query, 1);
    Outcome outcome = judgeScenarios(query, [&](const Nfa &schedules) {
      SystemAcceptor acceptor(system, query.budget);
      return sharesIf(confirmRead(findCommonWord(schedules, acceptor, query.budget), true, query),
                      query);
    });
    if (outcome.verdict == Verdict::Holds && outcome.diagnostics.empty())
      if (std::optional<Diagnostic> warning = warnOfNoCompleteRun(query.objectId(1), query))
        outcome.diagnostics.push_back(*warning);
    return outcome;
  }
  return judgeScenarios(query, [&](const Nfa &schedules) {
    Outcome outcome =
        examineRuns(query.objectId(1), Runs::Complete, query, [&](const RunAutomaton &runs) {
          return sharesIf(findInside(schedules, runs.nfa, query), query);
        });
    if (outcome.verdict == Verdict::Unknown)
      throw Undecided("in " + query.quoted(1) + ", " + outcome.message);
    return outcome;
  });
}

/// So that another way to a verdict can still be tried.
Outcome attempt(Outcome (*decider)(const Query &), const Query &query) {
  try {
    return decider(query);
  } catch (const Undecided &undecided) {
    if (query.budget.stopped())
      throw;
    return Outcome::unknown(undecided.what());
  }
}

/// Both must hold, and either can refute.
Outcome conjoin(Outcome first, llvm::function_ref<Outcome()> decideSecond) {
  if (first.verdict == Verdict::Fails)
    return first;
  Outcome second = decideSecond();
  return second.verdict == Verdict::Holds ? first : second;
}

struct Projection {
  ObjectId id;
};

} // namespace

Outcome lacksIf(std::optional<Witness> witness, const Query &query) {
  return failsIf(std::move(witness),
                 query.quoted(0) + " has a scenario that " + query.quoted(1) + " lacks");
}

Outcome sharesIf(std::optional<Witness> witness, const Query &query) {
  return failsIf(std::move(witness),
                 query.quoted(0) + " and " + query.quoted(1) + " have a scenario in common");
}

Outcome judgeScenarios(const Query &query, llvm::function_ref<Outcome(const Nfa &)> judge) {
  ObjectId object = query.objectId(0);
  if (!isGraph(query, 0))
    return judgeRuns(object, Runs::Complete, query,
                     [&](const RunAutomaton &runs) { return judge(runs.nfa); });
  const Nfa &trace = traceOf(object, query);
  std::optional<Nfa> narrowed;
  if (query.within)
    narrowed = restrictToBound(trace, *query.within, query.vocabulary(), query.budget);
  const Nfa &schedules = narrowed ? *narrowed : trace;
  Outcome outcome = judge(schedules);
  if (outcome.witness) {
    outcome.witness = logic::reschedule(*outcome.witness, query.within, query.vocabulary());
    confirmReplay(outcome.witness &&
                  isScenarioOf(trace, *outcome.witness, query.vocabulary(), query.budget));
  } else if (outcome.verdict == Verdict::Holds && liveStates(schedules).none()) {
    outcome.diagnostics.push_back({Code::Vacuous,
                                   {},
                                   "this holds only because " + query.quoted(0) +
                                       " has no scenario" + (narrowed ? " within the bound" : "")});
  }
  return outcome;
}

Outcome decideInclusion(const Query &query) {
  if (isReadable(query, 1) || isReadableWithoutLocks(query, 1))
    return decideInclusionInReadable(query);
  return judgeScenarios(query, [&](const Nfa &schedules) {
    if (isGraph(query, 1))
      return lacksIf(findOutside(schedules, query.objectId(1), query), query);
    return compareWithExplored(schedules, query);
  });
}

Outcome decideEquality(const Query &query) {
  // A graph against a system is the quicker way round, and always ends.
  Query first = isGraph(query, 1) ? swapped(query) : query;
  return conjoin(attempt(decideInclusion, first),
                 [&] { return attempt(decideInclusion, swapped(first)); });
}

Outcome decideDisjointness(const Query &query) {
  auto easeOfReading = [&](size_t index) {
    return isReadable(query, index) ? 2 : isGraph(query, index) ? 1 : 0;
  };
  Query first = easeOfReading(0) > easeOfReading(1) ? swapped(query) : query;
  Outcome outcome = attempt(decideDisjointnessInOrder, first);
  if (outcome.verdict != Verdict::Unknown || !isReadable(first, 0))
    return outcome;
  return decideDisjointnessInOrder(swapped(first));
}

Outcome decideConformance(const Query &query) {
  return judgeRuns(query.objectId(0), Runs::Extensions, query, [&](const RunAutomaton &runs) {
    return failsIf(findNonPrefix(runs.nfa, query.objectId(1), query),
                   query.quoted(0) + " has a run that no scenario of " + query.quoted(1) +
                       " begins with");
  });
}

Outcome decideRealizability(const Query &query) {
  ObjectId graph = query.objectId(0);
  ObjectId projection =
      query.workspace
          .cached<Projection>(graph,
                              [&] {
                                const Object &object = query.object(0);
                                return Projection{query.module().add(
                                    {ObjectKind::System, "projection(" + object.name + ")",
                                     object.loc, deriveProjection(query)})};
                              })
          .id;

  Outcome implied = attempt(decideInclusion, query.with({projection, graph}));
  if (implied.verdict == Verdict::Fails)
    implied.message = query.quoted(0) + " has an implied scenario: each process follows it, but "
                                        "together they do what it lacks";
  return conjoin(implied, [&] {
    Outcome stuck = searchDeadlock(query.with({projection}));
    if (stuck.verdict == Verdict::Fails)
      stuck.message = "processes that each follow " + query.quoted(0) + " can deadlock";
    return stuck;
  });
}

} // namespace parley
