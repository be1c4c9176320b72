// `exists_bounded` and `forall_bounded`.

#include "backend/checks/Deciders.h"

#include "backend/graphs/Analyses.h"
#include "backend/graphs/Bounds.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/Listings.h"
#include "backend/graphs/Witnesses.h"
#include "backend/graphs/bounds/Runaway.h"
#include "backend/graphs/lanes/LaneBounds.h"
#include "backend/graphs/lanes/LaneTrace.h"
#include "backend/graphs/report/Overfull.h"
#include "backend/replay/Scenario.h"
#include "passes/graph/Trace.h"

namespace parley {
namespace {

Outcome describePump(const Pump &pump, const Query &query) {
  const Vocabulary &vocabulary = query.vocabulary();
  uint32_t need = leastBoundOf(pump.path, vocabulary);
  confirmReplay(leastBoundOf(pump.beyond(need), vocabulary) > need);
  Outcome outcome = overfull(scheduleOf(pump.path, vocabulary), need - 1, "must", query);
  outcome.message = query.quoted(0) + " has no bound on its channels";
  for (const Pump::Cycle &cycle : pump.cycles)
    outcome.note(cycle.send.loc, "more rounds of the loop around this send need more room");
  return outcome;
}

Outcome decideBestSchedules(const TraceMap &map, const Query &query) {
  Outcome outcome;
  if (std::optional<int32_t> bound = query.bound(1)) {
    if (std::optional<Path> path = findScenarioBeyond(*bound, map, query.budget))
      return overfull(scheduleOf(*path, map.vocabulary), *bound, "must", query);
  } else {
    std::variant<uint32_t, Pump> least = findLeastBound(map, query.budget);
    if (const auto *pump = std::get_if<Pump>(&least))
      return describePump(*pump, query);
    outcome.value = std::get<uint32_t>(least);
  }
  return warnIfVacuous(outcome, query.objectId(0), query);
}

/// One interleaving of each path often shows a failure, or needs as much room as any other could.
std::optional<Outcome> decideBestSchedulesByLanes(const Query &query) {
  ObjectId graph = query.objectId(0);
  Nfa sample = encodeSample(livenessOf(graph, query).graph, query);
  TraceMap map(sample, query.vocabulary());
  Outcome outcome = decideBestSchedules(map, query);
  if (outcome.verdict == Verdict::Fails)
    return outcome;
  uint32_t bound = outcome.value ? *outcome.value : *query.bound(1);
  if (map.peak <= bound && doParsKeep(bound, graph, query))
    return outcome;
  return std::nullopt;
}

Outcome decideAllSchedules(const Nfa &listings, const Query &query) {
  const Vocabulary &vocabulary = query.vocabulary();
  uint32_t bound = *query.bound(1);
  std::optional<Overflow> found = findOverflow(bound, TraceMap(listings, vocabulary), query.budget);
  if (!found)
    return Outcome::holds();
  return overfull(scheduleOf(found->path, vocabulary, found->channel), bound, "can", query);
}

Outcome decideAllSchedulesWithDeadEnds(const Query &query) try {
  Trace trace = encodeTrace(livenessOf(query.objectId(0), query), query.vocabulary(), query.budget,
                            DeadEnds::Keep);
  Outcome outcome = decideAllSchedules(trace.automaton, query);
  if (outcome.verdict == Verdict::Holds && trace.isCutShort)
    return Outcome::unknown("the channels of " + query.quoted(0) +
                            " vary without a pattern in nodes that cannot reach 'end'");
  return outcome;
} catch (const TangledLoop &) {
  // Listings leave out the dead ends, so they can only show a failure.
  Outcome outcome = decideAllSchedules(listingsOf(query.objectId(0), query).automaton, query);
  if (outcome.verdict == Verdict::Holds)
    throw;
  return outcome;
}

} // namespace

Outcome decideExistsBounded(const Query &query) {
  ObjectId graph = query.objectId(0);
  if (gainsByLanes(graph, query))
    if (std::optional<Outcome> outcome = decideBestSchedulesByLanes(query))
      return *outcome;
  TraceMap map(listingsOf(graph, query).automaton, query.vocabulary());
  return decideBestSchedules(map, query);
}

Outcome decideForallBounded(const Query &query) {
  ObjectId graph = query.objectId(0);
  uint32_t bound = *query.bound(1);
  requireSafe(graph, query);
  for (const SplitWalk &runaway : splitWalksOf(graph, CutKind::OneWay, query))
    if (std::optional<Outcome> outcome = pumpRunaway(runaway, bound, query))
      return *outcome;

  if (livenessOf(graph, query).hasDeadEnd())
    return decideAllSchedulesWithDeadEnds(query);
  if (bound > 0 && gainsByLanes(graph, query)) {
    std::optional<Witness> witness = findOverflowInLanes(bound, graph, query);
    return witness ? overfull(std::move(*witness), bound, "can", query) : Outcome::holds();
  }
  return decideAllSchedules(listingsOf(graph, query).automaton, query);
}

} // namespace parley
