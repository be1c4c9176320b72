#include "backend/products/ViewRaces.h"

#include "backend/automata/Basics.h"
#include "backend/checks/Deciders.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/Witnesses.h"
#include "backend/products/Facts.h"
#include "backend/products/Membership.h"

namespace parley::products {
namespace {

Nfa traceOfRun(const Witness &run) {
  Nfa trace;
  for (const Step &step : run.steps) {
    State next = trace.addState();
    trace.addMove(next - 1, step.event.index, next, step.loc);
  }
  trace.states.back().accepting = true;
  return trace;
}

/// Weaves a complete run that takes the place of one view with scenarios of the others.
std::optional<Witness> weaveIn(const Witness &run, View view, const Weave &weave,
                               const Query &query) {
  std::vector<Nfa> traces;
  traces.reserve(weave.views.size());
  for (auto [index, graph] : llvm::enumerate(weave.views))
    traces.push_back(index == view ? traceOfRun(run) : traceOf(graph, query));
  Lockstep lockstep = readTogether(weave, Lockstep::Joint::SharedActions, query, traces);
  std::optional<Path> path = shortestAccepted(lockstep.automaton);
  if (!path)
    return std::nullopt;
  Witness woven;
  auto own = run.steps.begin();
  for (const Move &move : *path) {
    if (move.letter == epsilon)
      continue;
    const Beat &beat = lockstep.beats[move.letter];
    woven.steps.push_back(llvm::is_contained(beat.team, view) ? *own++ : Step{beat.id, move.loc});
  }
  return woven;
}

/// The two steps of the race are those that have remarks.
bool isRaceOf(ObjectId product, const Witness &moved, const Query &query) {
  const Vocabulary &vocabulary = query.vocabulary();
  Witness original = moved;
  auto early = llvm::find_if(original.steps, [](const Step &step) { return !step.remark.empty(); });
  auto neighbour = std::find_if(early + 1, original.steps.end(), [&](const Step &step) {
    return vocabulary.events[step.event].process == vocabulary.events[early->event].process;
  });
  if (neighbour->remark.empty())
    return false;
  std::iter_swap(early, neighbour);
  original = scheduleOf(original, vocabulary);
  return original.steps.size() == moved.steps.size() &&
         hasRun(product, original, Extent::Whole, query) &&
         !hasRun(product, moved, Extent::Whole, query);
}

Outcome decideRacesOfView(ObjectId view, const Query &query) try {
  return decideChartRaces(query.with({view}));
} catch (const Undecided &undecided) {
  query.budget.check();
  return Outcome::unknown(undecided.what());
}

} // namespace

std::optional<Outcome> decideRacesFromViews(const Query &query) {
  ObjectId product = query.objectId(0);
  if (hasScenario(product, query) == false)
    return warnIfEmpty(Outcome::holds(), product, query);
  const Weave &weave = weaveOf(product, query);
  bool areAllFree = true;
  for (auto [view, graph] : llvm::enumerate(weave.views)) {
    Outcome outcome = decideRacesOfView(graph, query);
    areAllFree = areAllFree && outcome.verdict == Verdict::Holds;
    if (outcome.verdict != Verdict::Fails)
      continue;
    outcome.witness = weaveIn(outcome.witness.value(), view, weave, query);
    if (outcome.witness && isRaceOf(product, *outcome.witness, query)) {
      outcome.message = query.quoted(0) + " has a race, as its view " + outcome.message;
      return outcome;
    }
  }
  return areAllFree ? std::optional(Outcome::holds()) : std::nullopt;
}

} // namespace parley::products
