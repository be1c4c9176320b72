#include "backend/graphs/lanes/LaneTrace.h"

#include "backend/graphs/GraphFacts.h"
#include "backend/replay/Scenario.h"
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

Nfa withoutLanes(Nfa trace, const Lanes &lanes) {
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

bool lacksPartOf(const Graph &graph, const Witness &scenario, llvm::ArrayRef<EventId> kept,
                 const Query &query) {
  const Vocabulary &vocabulary = query.vocabulary();
  llvm::DenseSet<EventId> events(llvm::from_range, kept);
  llvm::DenseSet<ChannelId> channels;
  for (EventId event : kept)
    if (ChannelId channel = vocabulary.events[event].channel)
      channels.insert(channel);
  auto isDropped = [&](const auto &use) {
    return !events.contains(use.event) && !channels.contains(vocabulary.events[use.event].channel);
  };

  Graph narrow = graph;
  for (Node &node : narrow.nodes)
    llvm::erase_if(node.occurrences, isDropped);
  Witness part = scenario;
  llvm::erase_if(part.steps, isDropped);
  Trace trace = encodeTrace(Liveness(narrow), vocabulary, query.budget);
  return !isScenarioOf(trace.automaton, part, vocabulary, query.budget);
}

} // namespace parley
