#include "backend/graphs/lanes/LaneTrace.h"

#include "backend/graphs/GraphFacts.h"
#include "passes/graph/Trace.h"

namespace parley {

bool gainsByLanes(ObjectId graph, const Query &query) {
  requireSafe(graph, query);
  return query.options.reduce &&
         !findParsToSplit(query.module()[graph].as<Graph>(), query.vocabulary()).empty();
}

Nfa encodeLanes(const Graph &graph, Lanes &lanes, Budget &budget) {
  Graph split = lanes.split(graph);
  return encodeNodeByNode(Liveness(split), lanes.vocabulary, budget);
}

Nfa encodeSample(const Graph &graph, const Query &query) {
  Lanes lanes(query.vocabulary());
  Nfa trace = encodeLanes(graph, lanes, query.budget);
  for (Nfa::StateData &state : trace.states) {
    for (Move &move : state.moves) {
      EventId event = move.letter == epsilon ? EventId() : lanes.originalOf(EventId(move.letter));
      move.letter = event ? event.index : epsilon;
    }
  }
  return trace;
}

Witness withoutLanes(const Witness &run, const Lanes &lanes) {
  Witness original;
  for (const Step &step : run.steps)
    if (EventId event = lanes.originalOf(step.event))
      original.steps.emplace_back(step).event = event;
  return original;
}

} // namespace parley
