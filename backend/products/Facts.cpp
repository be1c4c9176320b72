#include "backend/products/Facts.h"

#include "backend/derive/NormalForm.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/bounds/TraceMap.h"
#include "backend/logic/Vacuity.h"
#include "backend/products/graph/Graphs.h"
#include "backend/products/graph/WovenSchedules.h"
#include "ir/support/Text.h"

#include <set>

namespace parley::products {
namespace {

Pairing pairUp(Weave weave, const Query &query) {
  Lockstep lockstep = readTogether(weave, Lockstep::Joint::SharedActions, query);
  return {std::move(weave), std::move(lockstep)};
}

/// The monitored products of the same views. Each has all the scenarios, with some actions doubled.
std::vector<Pairing> relaxationsOf(const Weave &weave, const Query &query) {
  std::set<ProcessId> monitors;
  for (EventId action : weave.sharedActions())
    monitors.insert(query.vocabulary().events[action].process);
  std::vector<Pairing> relaxed;
  relaxed.reserve(monitors.size());
  for (ProcessId monitor : monitors)
    relaxed.push_back(pairUp(weave.monitoredBy(monitor, query.vocabulary()), query));
  return relaxed;
}

/// A bound, from `least` on, at which the processes never get stuck for want of room.
std::optional<uint32_t> findClosingBound(uint32_t least, const Weave &weave, const Query &query) {
  constexpr uint32_t boundsToTry = 4;
  try {
    for (uint32_t bound = least; bound < least + boundsToTry; ++bound)
      if (!WovenSchedules(weave, bound, trialLimits, query).canJam())
        return bound;
  } catch (const TooManyStates &) {
    return std::nullopt;
  }
  return std::nullopt;
}

/// Many more schedules than the view's trace has, so that it can follow more orders of the others.
Nfa widenedTrace(View view, const Weave &weave, const Query &query) {
  constexpr WeavingLimits small = {.gaps = 3, .states = 500};
  const Nfa &trace = traceOf(weave.views[view], query);
  Weave alone = weave.withOnlyView(weave.views[view]);
  try {
    WovenSchedules space(alone, TraceMap(trace, query.vocabulary()).peak, small, query);
    return allSchedules(space, query.vocabulary(), query.budget);
  } catch (const TooManyStates &) {
    return trace;
  }
}

/// For a product that is undecidable in general (theorem 1 of the paper).
void narrowDown(Bounds &bounds, const Weave &weave, const Query &query) {
  for (const Pairing &relaxed : relaxationsOf(weave, query))
    if (Need need = findNeed(relaxed.lockstep, relaxed.weave, query); !need.pump)
      bounds.atMost = std::min(need.bound, bounds.atMost.value_or(UINT32_MAX));
  if (!bounds.atMost)
    bounds.atMost = findClosingBound(bounds.need.bound, weave, query);
  if (bounds.atMost)
    return;

  std::vector<Nfa> traces;
  traces.reserve(weave.views.size());
  for (View view = 0; view < weave.views.size(); ++view)
    traces.push_back(widenedTrace(view, weave, query));
  Need need =
      findNeed(readTogether(weave, Lockstep::Joint::SharedActions, query, traces), weave, query);
  if (need.pump || need.bound > bounds.need.bound)
    bounds.need = std::move(need);
}

} // namespace

const Weave &weaveOf(ObjectId product, const Query &query) {
  return query.workspace.cached<Weave>(product, [&] { return flatten(product, query); });
}

const Pairing &pairingOf(ObjectId product, const Query &query) {
  return query.workspace.cached<Pairing>(product, [&] {
    Pairing flat = pairUp(weaveOf(product, query), query);
    if (!flat.lockstep.doubt || flat.weave.views.size() == 2)
      return flat;
    auto hasGraph = [&](ObjectId inner) { return !tryToBuild(inner, query); };
    Pairing nested = pairUp(flatten(product, query, hasGraph), query);
    return nested.lockstep.doubt ? std::move(flat) : std::move(nested);
  });
}

const Bounds &boundsOf(ObjectId product, const Query &query) {
  return query.workspace.cached<Bounds>(product, [&] {
    const auto &[weave, lockstep] = pairingOf(product, query);
    Bounds bounds = {findNeed(lockstep, weave, query)};
    if (!bounds.need.pump && lockstep.doubt)
      narrowDown(bounds, weave, query);
    else if (!bounds.need.pump)
      bounds.atMost = bounds.need.bound;
    return bounds;
  });
}

std::optional<bool> hasScenario(ObjectId product, const Query &query) {
  const auto &[weave, lockstep] = pairingOf(product, query);
  auto isEmpty = [](const Pairing &each) { return isEmptyWhenTrimmed(each.lockstep.automaton); };
  if (!isEmptyWhenTrimmed(lockstep.automaton))
    return true;
  if (!lockstep.doubt || llvm::any_of(relaxationsOf(weave, query), isEmpty))
    return false;
  if (boundsOf(product, query).need.fullest)
    return true;
  if (!tryToBuild(product, query))
    return !isEmptyWhenTrimmed(traceOf(product, query));
  std::optional<Part> part = partOf(product, 1, Effort::Trial, query);
  return part && !isEmptyWhenTrimmed(traceOf(part->graph, query)) ? std::optional(true)
                                                                  : std::nullopt;
}

Outcome warnIfEmpty(Outcome outcome, ObjectId product, const Query &query) {
  if (outcome.verdict == Verdict::Holds && hasScenario(product, query) == false)
    outcome.diagnostics.push_back(logic::noScenarioWarning(query.with({product})));
  return outcome;
}

Outcome blameSharedActions(ObjectId product, const Query &query) {
  const Vocabulary &vocabulary = query.vocabulary();
  const auto &[weave, lockstep] = pairingOf(product, query);
  auto [first, second] = lockstep.doubt.value();
  std::vector<EventId> culprits = {EventId(first.letter), EventId(second.letter)};
  for (EventId action : weave.sharedActions())
    if (!llvm::is_contained(culprits, action))
      culprits.push_back(action);
  std::vector<std::string> names;
  names.reserve(culprits.size());
  for (EventId action : culprits)
    names.push_back(quote(vocabulary.spell(action)));
  return Outcome::unknown(quote(query.module()[product].name) +
                          " is not monitored: its views share " + listOf(names) +
                          ", and with shared actions on several processes its bound is undecidable "
                          "in general")
      .note(first.loc, "no message orders " + names[0] + " here")
      .note(second.loc, "and " + names[1] + " here");
}

} // namespace parley::products
