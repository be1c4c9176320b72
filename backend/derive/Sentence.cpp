// `sentence(S)` and `sentence(S, k)`.

#include "backend/derive/Sentence.h"

#include "backend/checks/Deciders.h"
#include "backend/derive/RunFormula.h"
#include "backend/derive/Scenarios.h"
#include "backend/graphs/Bounds.h"
#include "backend/logic/Reschedule.h"
#include "backend/replay/Scenario.h"
#include "backend/systems/Compare.h"
#include "backend/systems/Runs.h"
#include "backend/systems/tables/Compiled.h"
#include "ir/checks/Operation.h"
#include "ir/support/Text.h"

namespace parley {
namespace {

ObjectId addScenariosOf(const SentenceOrigin &origin, const Query &query) {
  Query unbounded = query;
  unbounded.within.reset();
  return addGraphOfTrace(cooperativeTraceOf(origin.system, origin.bound, unbounded), origin.system,
                         query);
}

/// Machines with the scenarios that the sentence is about. A system that is more than machines goes
/// by way of a graph.
SystemAutomata machinesFor(const SentenceOrigin &origin, const Query &query) {
  if (passesMessagesOnly(origin.system, query))
    if (std::optional<SystemAutomata> own = SystemAutomata::of(origin.system, query, SIZE_MAX))
      return std::move(*own);
  const Object &object = query.module()[origin.system];
  Object::Body body = buildImplementation(query.with({addScenariosOf(origin, query)}));
  ObjectId machines = query.module().add({ObjectKind::System, object.name, object.loc, body});
  return SystemAutomata::of(machines, query, SIZE_MAX).value();
}

Outcome lacksScenario(const SentenceOrigin &origin, const Query &query) {
  ObjectId scenarios =
      passesMessagesOnly(origin.system, query) ? origin.system : addScenariosOf(origin, query);
  Outcome outcome = decideInclusion(query.with({query.objectId(0), scenarios}));
  const Object &system = query.module()[origin.system];
  std::string limit = origin.bound && scenarios != origin.system ? " within the bound" : "";
  if (outcome.verdict == Verdict::Fails)
    outcome.note(system.loc, quote(system.name) + " lacks this scenario" + limit);
  return outcome;
}

Outcome passesBound(uint32_t bound, const Query &query) {
  return judgeScenarios(query, [&](const Nfa &schedules) {
    std::optional<Path> path =
        findScenarioBeyond(bound, TraceMap(schedules, query.vocabulary()), query.budget);
    if (!path)
      return Outcome::holds();
    Outcome outcome = Outcome::fails("");
    outcome.witness = witnessOf(*path);
    confirmReplay(!logic::reschedule(*outcome.witness, bound, query.vocabulary()));
    return outcome.note({}, "this scenario has no schedule with at most " +
                                countOf(bound, "message") + " in each channel");
  });
}

} // namespace

std::optional<SentenceOrigin> originOfSentence(const Object &formula) {
  if (!formula.derivation || formula.derivation->operation->name != "sentence")
    return std::nullopt;
  llvm::ArrayRef<Argument> arguments = formula.derivation->arguments;
  SentenceOrigin origin = {std::get<ObjectId>(arguments[0])};
  if (arguments.size() > 1)
    origin.bound = std::get<int32_t>(arguments[1]);
  return origin;
}

std::optional<Outcome> decideSatisfiesSentence(const SentenceOrigin &origin, const Query &query) {
  // Comparison with a recursive system need not end.
  if (traitsOf(origin.system, query).recurses)
    return std::nullopt;
  Outcome outcome = lacksScenario(origin, query);
  if (outcome.verdict != Verdict::Fails && origin.bound)
    if (Outcome bounded = passesBound(*origin.bound, query); bounded.verdict != Verdict::Holds)
      outcome = std::move(bounded);
  if (outcome.verdict == Verdict::Fails)
    outcome.message = query.quoted(0) + " does not satisfy " + query.quoted(1);
  return outcome;
}

Object::Body buildSentence(const Query &query) {
  SentenceOrigin origin = {query.objectId(0), query.bound(1)};
  return makeBody(describeRuns(machinesFor(origin, query), origin.bound, query));
}

} // namespace parley
