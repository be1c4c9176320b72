#include "backend/graphs/compare/Groups.h"

#include "backend/automata/Basics.h"

namespace parley {

ProcessGroups::ProcessGroups(const Nfa &left, const Nfa &right, const Vocabulary &vocabulary)
    : vocabulary(vocabulary), classes(vocabulary.processes.size()) {
  llvm::BitVector letters(vocabulary.events.size());
  for (const Nfa *automaton : {&left, &right})
    for (const Nfa::StateData &state : automaton->states)
      for (const Move &move : state.moves)
        if (move.letter != epsilon)
          letters.set(move.letter);
  for (Letter letter : letters.set_bits())
    if (const Event &event = vocabulary.events[EventId(letter)]; event.peer)
      classes.join(event.process.index, event.peer.index);
  classes.compress();
  for (Letter letter : letters.set_bits())
    active.insert(groupOf(letter));
}

/// Sweeps the components from first to last. A block ends at a state or a move that no path avoids.
bool ProcessGroups::areIndependentIn(const Nfa &trace) const {
  Components components = findComponents(toDigraph(trace));
  Digraph members = components.members();
  // The moves that lead past the sweep, in all and by their targets. To accept counts as one.
  size_t waysOn = 0;
  std::vector<size_t> waysInto(components.size());
  llvm::SmallSetVector<unsigned, 2> inBlock;
  for (uint32_t component = components.size(); component-- > 0;) {
    waysOn -= waysInto[component];
    if (waysOn == 0 && !components.cyclic[component])
      inBlock.clear();
    llvm::SmallVector<unsigned> onWaysOut;
    for (State state : members.successors(component)) {
      waysOn += trace.states[state].accepting;
      for (const Move &move : trace.states[state].moves) {
        bool leaves = components.of[move.target] != component;
        waysOn += leaves;
        waysInto[components.of[move.target]] += leaves;
        if (move.letter != epsilon && leaves)
          onWaysOut.push_back(groupOf(move.letter));
        else if (move.letter != epsilon)
          inBlock.insert(groupOf(move.letter));
      }
    }
    if (waysOn > 1)
      inBlock.insert_range(onWaysOut);
    if (inBlock.size() > 1)
      return false;
    if (waysOn == 1)
      inBlock.clear();
  }
  return true;
}

Nfa ProcessGroups::shareOf(unsigned group, Nfa automaton) const {
  for (Nfa::StateData &state : automaton.states)
    for (Move &move : state.moves)
      if (move.letter != epsilon && groupOf(move.letter) != group)
        move.letter = epsilon;
  return automaton;
}

} // namespace parley
