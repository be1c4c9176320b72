#include "backend/graphs/lanes/LaneTrace.h"

#include "backend/graphs/GraphFacts.h"
#include "passes/graph/Trace.h"

namespace parley {

/// Asks the graph with lanes, which has the same delicate `par`s and spares the wide ones.
bool hasTangledLoop(ObjectId id, const Query &query) {
  requireSafe(id, query);
  struct Tangle {
    bool exists;
  };
  auto find = [&]() -> Tangle {
    const auto &graph = query.module()[id].as<Graph>();
    try {
      if (Pars(graph, query.vocabulary()).hasDelicate())
        encodeSample(graph, query);
      return {false};
    } catch (const TangledLoop &) {
      return {true};
    }
  };
  return query.workspace.cached<Tangle>(id, find).exists;
}

llvm::ArrayRef<NodeId> parsToSplitIn(ObjectId id, const Query &query) {
  struct ParsToSplit {
    std::vector<NodeId> nodes;
  };
  const auto &graph = query.module()[id].as<Graph>();
  auto find = [&] { return ParsToSplit{findParsToSplit(graph, Pars(graph, query.vocabulary()))}; };
  return query.workspace.cached<ParsToSplit>(id, find).nodes;
}

bool gainsByLanes(ObjectId graph, const Query &query) {
  requireSafe(graph, query);
  return query.options.reduce && !parsToSplitIn(graph, query).empty() &&
         !hasTangledLoop(graph, query);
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
