#include "backend/logic/tracks/Exploration.h"

#include "backend/automata/Minimize.h"

namespace parley::logic {
namespace {

constexpr State no = TrackAutomaton::no;
constexpr State yes = TrackAutomaton::yes;

} // namespace

Exploration::Exploration(std::unique_ptr<TrackReader> reader, FreeTracks free, const Dfa &model)
    : reader(std::move(reader)), model(model) {
  found.addState(/*accepting=*/true);
  initial = stateFor(this->reader->begin(memory), {Nfa::initial, free});
}

State Exploration::stateFor(TrackReader::Settled truth, Position position) {
  if (truth)
    return *truth ? yes : no;
  memory.append({position.place, position.open.all});
  auto [index, isNew] = keys.intern(memory);
  if (isNew) {
    found.addState();
    positions.push_back(position);
    colors.push_back(yes + 1 + positionKeys.intern(keys[index].take_back(2)).id);
  }
  return yes + 1 + index;
}

void Exploration::expand(State state, Effort &effort) {
  Interner::Words before = keys[state - yes - 1].drop_back(2);
  Position position = positions[state];
  // In readings, what it takes to store and minimise a state, and to spell its successors.
  constexpr size_t stateCost = 12;
  effort.spend(stateCost + position.countReadings(model) * before.size() / 4);
  effort.budget.addStates();
  bool accepts = position.canEnd(model) && reader->accepts(before);
  bool refuses = position.canEnd(model) && !accepts;
  moves.clear();
  Letter column = 0;
  position.forEachReading(model, effort, [&](Reading reading, Position next) {
    Letter letter = column++;
    // No word that counts goes this way.
    if (next.open.events != 0 && model.states[next.place].moves.empty())
      return;
    memory.clear();
    if (State target = stateFor(reader->read(before, reading, memory), next); target != no)
      moves.push_back({letter, target});
    else
      refuses = true;
  });
  found.states[state] = {{moves.begin(), moves.end()}, accepts};
  if (refuses)
    refusing.push_back(state);
}

/// A state that accepts every word from its position becomes `yes`, and likewise `no`.
void Exploration::settleStates() {
  llvm::BitVector canAccept = liveStates(found);
  llvm::BitVector canRefuse = reachable(toDigraph(found).reversed(), refusing);
  auto settled = [&](State state) {
    if (!canAccept[state])
      return no;
    return canRefuse[state] ? state : yes;
  };
  initial = settled(initial);
  for (auto [state, data] : llvm::enumerate(found.states)) {
    if (State same = settled(state); same != state) {
      data = found.states[same];
      colors[state] = same;
    }
    for (Move &move : data.moves)
      move.target = settled(move.target);
    llvm::erase_if(data.moves, [](Move move) { return move.target == no; });
  }
}

TrackAutomaton Exploration::finish(Effort &effort) {
  for (; unexpanded < found.size(); ++unexpanded)
    expand(unexpanded, effort);
  settleStates();
  StateClasses classes = bisimulationClasses(found, effort.budget, colors);

  TrackAutomaton minimal;
  minimal.initial = classes.of[initial];
  for (auto [number, state, position] : llvm::zip_equal(classes.of, found.states, positions)) {
    if (number < minimal.rows.size())
      continue;
    size_t begin = minimal.targets.size();
    minimal.rows.push_back({state.accepting, position.open.all, begin});
    minimal.targets.resize(begin + position.countReadings(model), no);
    for (const Move &move : state.moves)
      minimal.targets[begin + move.letter] = classes.of[move.target];
  }
  return minimal;
}

} // namespace parley::logic
