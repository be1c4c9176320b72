#include "backend/graphs/lanes/LaneBounds.h"

#include "backend/graphs/Analyses.h"
#include "backend/graphs/Bounds.h"
#include "backend/graphs/Witnesses.h"
#include "backend/graphs/lanes/LaneTrace.h"

namespace parley {

std::optional<Witness> findOverflowInLanes(uint32_t bound, ObjectId graph, const Query &query) {
  Lanes lanes(query.vocabulary());
  Nfa trace = encodeLanes(livenessOf(graph, query).graph, lanes, query.budget);
  std::optional<Overflow> overflow =
      findOverflow(bound, TraceMap(trace, lanes.vocabulary), query.budget);
  if (!overflow)
    return std::nullopt;
  return withoutLanes(scheduleOf(overflow->path, lanes.vocabulary, overflow->channel), lanes);
}

bool doParsKeep(uint32_t bound, ObjectId graph, const Query &query) {
  const Liveness &liveness = livenessOf(graph, query);
  Graph parsAlone = liveness.graph;
  parsAlone.nodes[parsAlone.start()].successors.clear();
  for (NodeId par : parsToSplitIn(graph, query)) {
    if (!liveness.isUseful(par))
      continue;
    parsAlone.nodes[parsAlone.start()].successors.push_back(par);
    parsAlone.nodes[par].successors = {parsAlone.end()};
  }
  Lanes lanes(query.vocabulary());
  Nfa trace = encodeLanes(parsAlone, lanes, query.budget);
  // A branch that runs away would be followed all the way up to a large bound.
  uint32_t modestBound = std::min<size_t>(bound, trace.size());
  return !findOverflow(modestBound, TraceMap(trace, lanes.vocabulary), query.budget);
}

} // namespace parley
