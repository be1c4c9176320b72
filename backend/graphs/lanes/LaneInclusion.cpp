#include "backend/graphs/lanes/LaneInclusion.h"

#include "backend/graphs/Analyses.h"
#include "backend/graphs/Compare.h"
#include "backend/graphs/compare/Refusal.h"
#include "backend/graphs/lanes/LaneTrace.h"
#include "backend/replay/Scenario.h"
#include "passes/graph/Trace.h"

namespace parley {
namespace {

bool areLoopsConnected(const Liveness &liveness, const Vocabulary &vocabulary, Budget &budget) {
  return llvm::none_of(findLoops(liveness, vocabulary), [&](const Loop &loop) {
    return findSplitWalk(loop, CutKind::Silent, budget).has_value();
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
  if (Refusal(wider, scenario, Extent::Whole, query).isShownByOneProcess())
    return {.witness = std::move(scenario)};
  return {};
}

} // namespace parley
