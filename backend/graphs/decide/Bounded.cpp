// `exists_bounded` and `forall_bounded`.

#include "backend/checks/Deciders.h"

#include "backend/graphs/Analyses.h"
#include "backend/graphs/Bounds.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/Listings.h"
#include "backend/graphs/Witnesses.h"
#include "backend/graphs/lanes/LaneBounds.h"
#include "backend/graphs/lanes/LaneTrace.h"
#include "backend/graphs/report/Faults.h"
#include "backend/graphs/report/Overfull.h"
#include "backend/replay/Scenario.h"
#include "passes/graph/Trace.h"

namespace parley {
namespace {

/// A process that runs away passes every bound, so its loop is just repeated often enough. Gives
/// nothing for a loop in a dead end that may be unable to run.
std::optional<Outcome> pumpRunaway(const SplitWalk &split, uint32_t bound, const Query &query) {
  constexpr size_t longestWitness = 100'000;
  Faults faults(query.objectId(0), query, 1);
  const Liveness &liveness = livenessOf(query.objectId(0), query);
  size_t roundLength = liveness.occurrencesOn(split.walk).size();
  size_t affordable = std::max<size_t>(longestWitness / roundLength, 1);
  std::optional<Witness> rounds =
      faults.witnessOfLoop(split, std::min<size_t>(bound, affordable) + 1);
  if (rounds && bound <= affordable) {
    ChannelId channel = query.vocabulary().events[faults.crossingIn(split)->event].channel;
    return overfull(scheduleOf(*rounds, query.vocabulary(), channel), bound, "can", query);
  }
  if (liveness.canFinish(NodeId(split.walk.front())))
    return decideNoDivergence(query);
  if (!rounds)
    return std::nullopt;
  // The loop may live on messages from before it. They would have run out by now, and a receive
  // that falls out of step with the loop's own sends would have shown.
  size_t leadLength = rounds->steps.size() - (affordable + 1) * roundLength;
  if (leadLength + roundLength <= affordable)
    return decideNoDivergence(query);
  return std::nullopt;
}

Outcome decideBestSchedules(const TraceMap &map, const Query &query) {
  Outcome outcome;
  if (std::optional<int32_t> bound = query.bound(1)) {
    if (std::optional<Path> path = findScenarioBeyond(*bound, map, query.budget))
      return overfull(scheduleOf(*path, map.vocabulary), *bound, "must", query);
  } else {
    outcome.value = findLeastBound(map, query.budget);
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

  const Liveness &liveness = livenessOf(graph, query);
  if (bound > 0 && !liveness.hasDeadEnd() && gainsByLanes(graph, query)) {
    std::optional<Witness> witness = findOverflowInLanes(bound, graph, query);
    return witness ? overfull(std::move(*witness), bound, "can", query) : Outcome::holds();
  }

  std::optional<Trace> withDeadEnds;
  if (liveness.hasDeadEnd())
    withDeadEnds = encodeTrace(liveness, query.vocabulary(), query.budget, DeadEnds::Keep);
  TraceMap map(withDeadEnds ? withDeadEnds->automaton : traceOf(graph, query), query.vocabulary());
  if (std::optional<Overflow> overflow = findOverflow(bound, map, query.budget))
    return overfull(scheduleOf(overflow->path, query.vocabulary(), overflow->channel), bound, "can",
                    query);
  if (withDeadEnds && withDeadEnds->isCutShort)
    return Outcome::unknown("the channels of " + query.quoted(0) +
                            " vary without a pattern in nodes that cannot reach 'end'");
  return Outcome::holds();
}

} // namespace parley
