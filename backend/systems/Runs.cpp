#include "backend/systems/Runs.h"

#include "backend/automata/Basics.h"
#include "backend/derive/implement/Guarantee.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/replay/Scenario.h"
#include "backend/replay/SystemWords.h"
#include "backend/systems/Final.h"
#include "backend/systems/inquiry/Dials.h"
#include "backend/systems/inquiry/Inquiry.h"
#include "ir/support/Text.h"

namespace parley {
namespace {

bool isComplete(const Configuration &now, Budget &budget) {
  auto isAtEnd = [](const Configuration::Thread &thread) { return thread.state->isAtEnd(); };
  if (!llvm::all_of(now.threads, isAtEnd) || now.hasMessages())
    return false;
  std::vector<Endings> endings;
  for (auto [table, process] : llvm::zip_first(now.space.tables.threads, now.threads)) {
    endings.emplace_back();
    for (uint32_t ending : process.state->endings)
      endings.back().push_back(&table.endings[ending]);
  }
  return canBeFinal(now.space.tabulator.frames, endings, now.space.sharedValuesOf(now.packed()),
                    budget);
}

Nfa automatonOf(Search &search, Runs runs, Budget &budget) {
  Nfa nfa;
  nfa.states.resize(search.size());
  for (StateId state = 0; state < search.size(); ++state) {
    Search::Successors successors = search.successorsOf(state);
    for (auto [transition, target] : llvm::zip_equal(successors.transitions, successors.targets)) {
      const LocalMove &move = transition.firings.front().move;
      nfa.addMove(state, move.event ? move.event.index : epsilon, target, move.loc);
    }
    nfa.states[state].accepting = runs != Runs::Complete || isComplete(search.load(state), budget);
  }
  return runs == Runs::Complete ? trim(nfa) : nfa;
}

Inquiry inquiryIntoRuns(ObjectId system, Runs runs, const Query &query) {
  // Each automaton is searched in turn, at a far higher cost for each state.
  constexpr uint64_t patience = 50'000;
  Inquiry inquiry = {
      .detail = Detail::Events, .tables = {TableOptions::Stops::Dropped}, .patience = patience};
  inquiry.plan.lineup = Plan::Lineup::Sorted;
  // The actions of spawned threads are events of one process, so their order counts.
  if (runs != Runs::Every && !traitsOf(system, query).spawns)
    inquiry.plan.reduction =
        runs == Runs::Complete ? Plan::Reduction::Completions : Plan::Reduction::Extensions;
  return inquiry;
}

Diagnostic noCompleteRun(ObjectId system, const Query &query) {
  return {Code::Vacuous,
          {},
          "this holds only because " + quote(query.module()[system].name) + " has no complete run" +
              (query.within ? " within the bound" : "")};
}

} // namespace

bool passesMessagesOnly(ObjectId system, const Query &query) {
  return traitsOf(system, query).passesMessagesOnly();
}

Outcome examineRuns(ObjectId system, Runs runs, const Query &query,
                    llvm::function_ref<Outcome(const RunAutomaton &)> judge, const Caps &caps) {
  Inquiry inquiry = inquiryIntoRuns(system, runs, query);
  inquiry.judge = [&](Compiled &, Search &search) {
    return judge({automatonOf(search, runs, query.budget), isExact(search.met(), query)});
  };
  if (runs == Runs::Complete)
    inquiry.decideGreedily = [&](Compiled &compiled, greedy::Effort effort) {
      compiled.tryToComplete(greedy::tableLimit(compiled.tabulator.frames.system));
      std::optional<Nfa> all =
          greedy::findCompleteRuns(compiled.tables(), compiled.tabulator, effort, query.budget);
      return all ? std::optional(judge({std::move(*all)})) : std::nullopt;
    };
  const implement::Guarantee *guarantee = implement::guaranteeOf(system, query);
  if (!guarantee || runs != Runs::Complete || query.within)
    return inquire(system, inquiry, query, caps);
  Outcome outcome =
      inquire(system, inquiry, query, {.states = implement::Guarantee::searchedStates});
  if (outcome.verdict != Verdict::Unknown)
    return outcome;
  outcome = judge({traceOf(guarantee->graph, query)});
  outcome.details.emplace_back("by construction, the implementation has its graph's scenarios");
  return outcome;
}

Outcome judgeRuns(ObjectId system, Runs runs, const Query &query,
                  llvm::function_ref<Outcome(const RunAutomaton &)> judge) {
  return examineRuns(system, runs, query, [&](const RunAutomaton &automaton) {
    Outcome outcome = judge(automaton);
    if (outcome.verdict == Verdict::Fails && outcome.witness)
      confirmReplay(hasRun(system, *outcome.witness, runs == Runs::Complete, query));
    if (outcome.verdict == Verdict::Holds && liveStates(automaton.nfa).none())
      outcome.diagnostics.push_back(noCompleteRun(system, query));
    return outcome;
  });
}

bool hasRun(ObjectId system, const Witness &witness, bool complete, const Query &query) {
  std::vector<EventId> events;
  events.reserve(witness.steps.size());
  for (const Step &step : witness.steps)
    events.push_back(step.event);
  plain::Interpreter interpreter(query.module()[system].as<System>(), query.vocabulary(),
                                 query.budget, query.within);
  return plain::findRun(interpreter, events, complete).has_value();
}

std::optional<Diagnostic> warnOfNoCompleteRun(ObjectId system, const Query &query) try {
  constexpr Caps caps = {.states = 20'000};
  Inquiry inquiry = inquiryIntoRuns(system, Runs::Complete, query);
  inquiry.patience = caps.states;
  inquiry.plan.goal = [&](const Configuration &now) { return isComplete(now, query.budget); };
  inquiry.shortens = false;
  inquiry.judge = [](Compiled &, Search &search) {
    return search.status() == Search::Status::Found ? Outcome::fails("") : Outcome::holds();
  };
  if (inquire(system, inquiry, query, caps).verdict != Verdict::Holds)
    return std::nullopt;
  return noCompleteRun(system, query);
} catch (const Undecided &) {
  // The verdict stands, so running out of time only loses the warning.
  return std::nullopt;
}

} // namespace parley
