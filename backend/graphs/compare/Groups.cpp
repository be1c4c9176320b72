#include "backend/graphs/compare/Groups.h"

namespace parley {

ProcessGroups::ProcessGroups(const Nfa &left, const Nfa &right, const Vocabulary &vocabulary)
    : vocabulary(vocabulary), classes(vocabulary.processes.size()),
      letters(vocabulary.events.size()) {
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

Nfa ProcessGroups::wordsWithShare(const Path &share, unsigned group) const {
  Nfa words;
  for (const Move &move : share) {
    if (move.letter == epsilon)
      continue;
    State next = words.addState();
    words.addMove(next - 1, move.letter, next);
  }
  words.states.back().accepting = true;
  for (Letter letter : letters.set_bits())
    if (groupOf(letter) != group)
      for (State state = 0; state < words.size(); ++state)
        words.addMove(state, letter, state);
  return words;
}

GroupShares::GroupShares(const Nfa &automaton, const ProcessGroups &groups) : groups(groups) {
  Nfa trimmed = trim(automaton);
  hasWord = !isEmptyWhenTrimmed(trimmed);
  State last = trimmed.addState();
  for (State state = 0; state < last; ++state)
    if (trimmed.states[state].accepting)
      trimmed.addMove(state, epsilon, last);
  cutIntoStretches(trimmed);

  for (auto [index, stretch] : llvm::enumerate(stretches)) {
    llvm::SmallSetVector<unsigned, 2> present;
    for (const Arc &arc : stretch.arcs)
      if (arc.move.letter != epsilon)
        present.insert(groups.groupOf(arc.move.letter));
    isMixed |= present.size() > 1;
    for (unsigned group : present)
      stretchesWith[group].push_back(index);
  }
}

/// Sweeps the components from first to last, and cuts at each state or move that no path avoids.
void GroupShares::cutIntoStretches(const Nfa &automaton) {
  Components components = findComponents(toDigraph(automaton));
  Digraph members = components.members();
  // The moves that lead past the sweep, in all and by their targets.
  size_t waysOn = 0;
  std::vector<size_t> waysInto(components.size());
  stretches.push_back({Nfa::initial});
  for (uint32_t component = components.size(); component-- > 0;) {
    waysOn -= waysInto[component];
    if (waysOn == 0 && !components.cyclic[component])
      cutAt(members.successors(component).front());
    std::vector<Arc> waysOut;
    for (State state : members.successors(component)) {
      for (const Move &move : automaton.states[state].moves) {
        bool leaves = components.of[move.target] != component;
        (leaves ? waysOut : stretches.back().arcs).push_back({state, move});
        waysInto[components.of[move.target]] += leaves;
      }
    }
    waysOn += waysOut.size();
    if (waysOn == 1)
      cutAt(waysOut.front().source);
    llvm::append_range(stretches.back().arcs, waysOut);
    if (waysOn == 1)
      cutAt(waysOut.front().move.target);
  }
}

void GroupShares::cutAt(State state) {
  stretches.back().exit = state;
  stretches.push_back({state});
}

Nfa GroupShares::shareOf(unsigned group) const {
  Nfa share;
  State reached = Nfa::initial;
  for (uint32_t index : stretchesWith.lookup(group)) {
    const Stretch &stretch = stretches[index];
    llvm::DenseMap<State, State> copies;
    auto copyOf = [&](State state) {
      auto [entry, isNew] = copies.try_emplace(state);
      return isNew ? entry->second = share.addState() : entry->second;
    };
    share.addMove(reached, epsilon, copyOf(stretch.entry));
    for (auto [source, move] : stretch.arcs) {
      bool isOwn = move.letter != epsilon && groups.groupOf(move.letter) == group;
      State from = copyOf(source);
      share.addMove(from, isOwn ? move.letter : epsilon, copyOf(move.target), move.loc);
    }
    reached = copyOf(stretch.exit);
  }
  share.states[reached].accepting = hasWord;
  return share;
}

} // namespace parley
