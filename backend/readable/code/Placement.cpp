#include "backend/readable/code/Placement.h"

#include "llvm/ADT/MapVector.h"

namespace parley::readable {
namespace {

std::vector<Placement::Ways> waysOf(const Nfa &automaton) {
  State end = automaton.size();
  std::vector<Placement::Ways> ways(automaton.size());
  for (auto [state, own] : llvm::zip(automaton.states, ways)) {
    for (const Move &move : state.moves) {
      const Nfa::StateData &target = automaton.states[move.target];
      own.push_back({move.letter, target.accepting && target.moves.empty() ? end : move.target});
    }
    if (state.accepting)
      own.push_back({epsilon, end});
  }
  return ways;
}

Digraph arcsOf(llvm::ArrayRef<Placement::Ways> ways) {
  std::vector<Digraph::Arc> arcs;
  // Searching the last way first leaves the first way first in the order.
  for (auto [source, own] : llvm::enumerate(ways))
    for (Placement::Way way : llvm::reverse(own))
      if (way.target < ways.size())
        arcs.emplace_back(source, way.target);
  return {ways.size(), arcs};
}

} // namespace

Placement::Placement(const Nfa &automaton)
    : end(automaton.size()), ways(waysOf(automaton)), dominance(arcsOf(ways)), places(end) {
  for (State state : dominance.order)
    for (Way &way : ways[state])
      way.isEntry = way.target != end && dominance[way.target].position > dominance[state].position;

  llvm::MapVector<State, State> largestExits;
  for (State state : llvm::drop_begin(dominance.order)) {
    const Dominance::Vertex &vertex = dominance[state];
    State left = loopLeftBy(state);
    if (vertex.entries.size() > 1) {
      (left == Dominance::none ? places[vertex.dominator].afterChoice : places[left].afterLoop)
          .push_back(state);
      continue;
    }
    places[state].isInline = true;
    if (left == Dominance::none)
      continue;
    State &largest = largestExits.try_emplace(left, state).first->second;
    if (vertex.size > dominance[largest].size)
      largest = state;
  }
  // With nothing else to follow a loop, the longest way out of it does, by `break`.
  for (auto [head, exit] : largestExits) {
    auto leaves = [&](Way way) { return !isInLoop(way.target, head); };
    if (places[head].afterLoop.empty() && llvm::none_of(ways[head], leaves)) {
      places[exit].isInline = false;
      places[head].afterLoop.push_back(exit);
    }
  }
}

/// The outermost loop that has the state's dominator but not the state, or none.
State Placement::loopLeftBy(State state) const {
  State left = Dominance::none;
  for (State head = dominance.loopOf(dominance[state].dominator);
       head != Dominance::none && head != dominance[state].outerLoop;
       head = dominance[head].outerLoop)
    left = head;
  return left;
}

} // namespace parley::readable
