// `exists_bounded` and `forall_bounded`.

#include "backend/checks/Deciders.h"

#include "backend/graphs/Analyses.h"
#include "backend/graphs/Bounds.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/Witnesses.h"
#include "backend/graphs/lanes/LaneBounds.h"
#include "backend/graphs/lanes/LaneTrace.h"
#include "backend/graphs/report/Faults.h"
#include "backend/graphs/report/Overfull.h"
#include "backend/replay/Scenario.h"
#include "passes/graph/Trace.h"

namespace parley {
namespace {

/// The least bound of the path's scenario.
uint32_t needOf(const Path &path, const TraceMap &map) {
  return replay(scheduleOf(path, map.vocabulary), map.vocabulary).peak;
}

/// An accepting path whose scenario needs more than the bound.
std::optional<Path> findBeyond(uint32_t bound, const TraceMap &map, Budget &budget) {
  if (map.peak <= bound)
    return std::nullopt;
  // The fullest point is the likeliest to need it, and one scenario is cheap to try.
  Path sample = map.pathThrough(map.fullest);
  return needOf(sample, map) > bound ? sample : findScenarioBeyond(bound, map, budget);
}

/// Goes round the longest cycle of the path, if it has one, for about `extra` more moves.
Path withMoreRounds(Path path, size_t extra) {
  llvm::DenseMap<State, size_t> firstArrival;
  llvm::ArrayRef<Move> cycle;
  for (auto [index, move] : llvm::enumerate(path)) {
    size_t first = firstArrival.try_emplace(move.target, index).first->second;
    if (index - first > cycle.size())
      cycle = llvm::ArrayRef(path).slice(first + 1, index - first);
  }
  if (cycle.empty())
    return path;
  Path rounds;
  while (rounds.size() < extra)
    llvm::append_range(rounds, cycle);
  path.insert(path.begin() + (cycle.data() - path.data()), rounds.begin(), rounds.end());
  return path;
}

/// A witness may need little more than the bound that it beats, so the trials take longer and
/// longer strides. One that needs much more may need the most of all, which every other trial looks
/// into.
uint32_t findLeastBound(const TraceMap &map, Budget &budget) {
  uint32_t least = 1;
  bool triesLeast = false;
  for (uint32_t most = map.peak, stride = 0; least < most;) {
    uint32_t trial = triesLeast ? least : least + std::min(stride, (most - least) / 2);
    if (std::optional<Path> path = findBeyond(trial, map, budget)) {
      // A loop that needs more with each round shows its limit far more cheaply than trials do.
      least =
          std::max(needOf(*path, map), needOf(withMoreRounds(*path, 4 * map.trace.size()), map));
      confirmReplay(least > trial);
      triesLeast = !triesLeast && least > trial + 1;
      stride = std::min(2 * stride + 1, most);
    } else {
      most = trial;
    }
  }
  return least;
}

/// A process that runs away passes every bound, so its loop is just repeated often enough. Gives
/// nothing for a loop in a dead end that may be unable to run.
std::optional<Outcome> pumpRunaway(const SplitWalk &split, uint32_t bound, const Query &query) {
  constexpr size_t longestWitness = 100'000;
  Faults faults(query.objectId(0), query, 1);
  const Liveness &liveness = livenessOf(query.objectId(0), query);
  size_t affordable =
      std::max<size_t>(longestWitness / liveness.occurrencesOn(split.walk).size(), 1);
  std::optional<Witness> rounds =
      faults.witnessOfLoop(split, std::min<size_t>(bound, affordable) + 1);
  if (!rounds && !liveness.canFinish(NodeId(split.walk.front())))
    return std::nullopt;
  if (!rounds || bound > affordable)
    return decideNoDivergence(query);
  ChannelId channel = query.vocabulary().events[faults.crossingIn(split)->event].channel;
  return overfull(scheduleOf(*rounds, query.vocabulary(), channel), bound, "can", query);
}

Outcome decideBestSchedules(const TraceMap &map, const Query &query) {
  Outcome outcome;
  if (std::optional<int32_t> bound = query.bound(1)) {
    if (std::optional<Path> path = findBeyond(*bound, map, query.budget))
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
  return decideBestSchedules(TraceMap(traceOf(graph, query), query.vocabulary()), query);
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
