#include "backend/networks/products/Walker.h"

#include "llvm/ADT/STLExtras.h"

namespace parley::networks {

std::optional<State> successor(const Dfa &dfa, State state, Letter letter) {
  llvm::ArrayRef<Move> moves = movesOn(dfa, state, letter);
  return moves.empty() ? std::nullopt : std::optional(moves.front().target);
}

Walker::Walker(const Dfa &dfa, Effort &effort) : dfa(dfa), effort(effort), marked(dfa.size()) {
  effort.spend(moveCount(dfa));
  backwards.states.resize(dfa.size());
  for (auto [state, data] : llvm::enumerate(dfa.states)) {
    if (data.accepting)
      acceptingStates.push_back(state);
    for (const Move &move : data.moves)
      backwards.addMove(move.target, move.letter, state);
  }
  sortMoves(backwards);
}

void Walker::setMarks(const States &states, bool value) {
  for (State state : states)
    marked[state] = value;
}

bool Walker::markTargets(State state, const Atom &atom, States &targets) {
  effort.spend(1);
  for (Letter letter : atom.letters.set_bits()) {
    std::optional<State> target = successor(dfa, state, letter);
    if (!target)
      return false;
    if (!marked[*target])
      targets.push_back(*target);
    marked.set(*target);
  }
  return true;
}

std::optional<States> Walker::after(const States &states, const Atom &atom) {
  States targets = atom.starred ? states : States();
  setMarks(targets, true);
  // A star goes on from its own targets.
  const States &sources = atom.starred ? targets : states;
  bool staysInside = true;
  for (size_t index = 0; index < sources.size() && staysInside; ++index)
    staysInside = markTargets(sources[index], atom, targets);
  setMarks(targets, false);
  if (!staysInside)
    return std::nullopt;
  llvm::sort(targets);
  return targets;
}

bool Walker::leadsToMarked(State state, const Atom &atom) {
  effort.spend(1);
  return llvm::all_of(atom.letters.set_bits(), [&](Letter letter) {
    std::optional<State> target = successor(dfa, state, letter);
    return target && marked[*target];
  });
}

States Walker::before(const Atom &atom, const States &allowed) {
  setMarks(allowed, true);
  States sources = atom.starred ? beforeStar(atom, allowed) : beforeLetter(atom, allowed);
  setMarks(allowed, false);
  return sources;
}

States Walker::beforeLetter(const Atom &atom, const States &allowed) {
  States sources;
  for (State target : allowed)
    for (const Move &move : movesOn(backwards, target, atom.letters.find_first()))
      if (leadsToMarked(move.target, atom))
        sources.push_back(move.target);
  llvm::sort(sources);
  return sources;
}

/// Takes away the states that lead outside in one step, and then all that lead to those.
States Walker::beforeStar(const Atom &atom, const States &allowed) {
  States leaving;
  llvm::copy_if(allowed, std::back_inserter(leaving),
                [&](State state) { return !leadsToMarked(state, atom); });
  setMarks(leaving, false);
  while (!leaving.empty()) {
    for (const Move &move : backwards.states[leaving.pop_back_val()].moves) {
      if (atom.letters[move.letter] && marked[move.target]) {
        marked.reset(move.target);
        leaving.push_back(move.target);
      }
    }
  }
  States staying = allowed;
  llvm::erase_if(staying, [&](State state) { return !marked[state]; });
  return staying;
}

} // namespace parley::networks
