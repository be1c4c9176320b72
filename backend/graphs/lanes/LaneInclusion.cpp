#include "backend/graphs/lanes/LaneInclusion.h"

#include "backend/graphs/Analyses.h"
#include "backend/graphs/Compare.h"
#include "backend/graphs/lanes/LaneTrace.h"
#include "backend/replay/Scenario.h"
#include "passes/graph/Trace.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace parley {
namespace {

bool areLoopsConnected(const Liveness &liveness, const Vocabulary &vocabulary, Budget &budget) {
  return llvm::none_of(findLoops(liveness, vocabulary), [&](const Loop &loop) {
    return findSplitWalk(loop, CutKind::Silent, budget).has_value();
  });
}

/// Whether a process that has no lanes does what it never does in the graph. Those that have lanes
/// are left out, as their events would have to be interleaved.
bool isRefusedByOneProcess(const Witness &scenario, const Graph &graph, const Lanes &lanes,
                           const Query &query) {
  const Vocabulary &vocabulary = query.vocabulary();
  llvm::MapVector<ProcessId, llvm::SetVector<EventId>> eventsOf;
  for (const Step &step : scenario.steps)
    eventsOf[vocabulary.events[step.event].process].insert(step.event);
  return llvm::any_of(eventsOf, [&](const auto &entry) {
    return !lanes.isSplit(entry.first) &&
           lacksPartOf(graph, scenario, entry.second.getArrayRef(), query);
  });
}

} // namespace

LaneInclusion includeByLanes(ObjectId left, ObjectId right, const Query &query) {
  const Graph &wider = livenessOf(right, query).graph;
  Lanes lanes(query.vocabulary());
  Graph split = lanes.split(wider);
  Liveness liveness(split);
  if (!areLoopsConnected(liveness, lanes.vocabulary, query.budget))
    return {};
  Nfa trace = encodeNodeByNode(liveness, lanes.vocabulary, query.budget);
  Nfa scenarios = encodeLanes(livenessOf(left, query).graph, lanes, query.budget);
  std::optional<Path> path =
      findPathOutsideCooperative(scenarios, trace, lanes.vocabulary, query.budget);
  if (!path)
    return {.isProved = true};
  Witness scenario = withoutLanes(witnessOf(*path), lanes);
  confirmReplay(replay(scenario, query.vocabulary()).complete);
  if (isRefusedByOneProcess(scenario, wider, lanes, query))
    return {.witness = std::move(scenario)};
  return {};
}

} // namespace parley
