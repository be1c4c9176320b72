#include "passes/graph/Trace.h"

namespace parley {
namespace {

/// What is scheduled as a whole.
enum class Unit : uint8_t { Nothing, Node, Stretch };

Letter eventLetterOf(const Occurrence &occurrence) { return occurrence.event.index; }

class Encoder {
public:
  using Lettering = llvm::function_ref<Letter(const Occurrence &)>;

  Encoder(const StageGraph &stages, Lettering letterOf, Unit unit, const Vocabulary &vocabulary,
          Budget &budget)
      : stages(stages), letterOf(letterOf), unit(unit), vocabulary(vocabulary), budget(budget),
        stateOf(stages.unfolding.size(), unnumbered) {}

  Trace run() {
    junctionState(Unfolding::initial);
    size_t encoded = 0;
    while (encoded < junctions.size()) {
      StageId junction = junctions[encoded++];
      for (Unfolding::Edge edge : stages.edgesFrom(junction))
        encodeStretch(junction, edge);
    }
    trace.isCutShort = stages.isCutShort;
    return std::move(trace);
  }

  /// The states with several ways on whose stages lie outside any `par`.
  llvm::DenseSet<State> choicesIn(const Graph &graph) const {
    llvm::DenseSet<State> choices;
    for (StageId junction : junctions) {
      const Stage &stage = stages.unfolding[junction];
      if (stage.strands.empty() && graph.nodes[stage.tokens.front()].branch == Graph::root &&
          stages.edgesFrom(junction).size() > 1)
        choices.insert(stateOf[junction.index]);
    }
    return choices;
  }

private:
  static constexpr State unnumbered = UINT32_MAX;

  State junctionState(StageId id) {
    State &state = stateOf[id.index];
    if (state == unnumbered) {
      state = junctions.empty() ? Nfa::initial : trace.automaton.addState();
      trace.automaton.states[state].accepting = stages.isGoal(id);
      junctions.push_back(id);
    }
    return state;
  }

  /// Follows `edge` to the next junction, and adds the events on the way as one chain of moves.
  void encodeStretch(StageId source, Unfolding::Edge edge) {
    budget.check();
    Run events = edge.ran;
    while ((unit == Unit::Stretch || events.empty()) && stages.countEdgesTo(edge.target) == 1 &&
           !stages.isGoal(edge.target)) {
      llvm::SmallVector<Unfolding::Edge, 2> onward = stages.edgesFrom(edge.target);
      if (onward.size() != 1)
        break;
      edge = onward.front();
      llvm::append_range(events, edge.ran);
    }
    auto length = [&](ChannelId channel) {
      return stages.unfolding[source].queues.length(channel);
    };
    if (unit != Unit::Nothing)
      events = schedule(events, vocabulary, {length});

    Nfa &automaton = trace.automaton;
    State state = junctionState(source);
    if (events.empty())
      automaton.addMove(state, epsilon, junctionState(edge.target));
    for (auto [index, occurrence] : llvm::enumerate(events)) {
      State next = index + 1 == events.size() ? junctionState(edge.target) : automaton.addState();
      automaton.addMove(std::exchange(state, next), letterOf(*occurrence), next, occurrence->loc);
    }
  }

  const StageGraph &stages;
  Lettering letterOf;
  Unit unit;
  const Vocabulary &vocabulary;
  Budget &budget;
  std::vector<State> stateOf;
  std::vector<StageId> junctions;
  Trace trace;
};

} // namespace

Trace encodeTrace(const Liveness &liveness, const Vocabulary &vocabulary, Budget &budget,
                  DeadEnds deadEnds) {
  StageGraph stages(liveness, vocabulary, budget, deadEnds);
  return Encoder(stages, eventLetterOf, Unit::Stretch, vocabulary, budget).run();
}

Nfa encodeOnCredit(const Liveness &liveness, const Vocabulary &vocabulary, Budget &budget) {
  StageGraph stages(liveness, vocabulary, budget, DeadEnds::Drop, Credit::Given);
  return Encoder(stages, eventLetterOf, Unit::Nothing, vocabulary, budget).run().automaton;
}

Nfa encodeNodeByNode(const Liveness &liveness, const Vocabulary &vocabulary, Budget &budget) {
  StageGraph stages(liveness, vocabulary, budget, DeadEnds::Drop);
  return Encoder(stages, eventLetterOf, Unit::Node, vocabulary, budget).run().automaton;
}

PlacedTrace encodePlacedTrace(const Liveness &liveness, const Vocabulary &vocabulary,
                              Budget &budget) {
  PlacedTrace placed;
  llvm::DenseMap<const Occurrence *, Letter> letters;
  auto placeOf = [&](const Occurrence &occurrence) {
    auto [entry, isNew] = letters.try_emplace(&occurrence, letters.size());
    if (isNew)
      placed.events.push_back(occurrence.event);
    return entry->second;
  };
  StageGraph stages(liveness, vocabulary, budget, DeadEnds::Drop);
  Encoder encoder(stages, placeOf, Unit::Stretch, vocabulary, budget);
  placed.automaton = encoder.run().automaton;
  placed.choices = encoder.choicesIn(liveness.graph);
  return placed;
}

} // namespace parley
