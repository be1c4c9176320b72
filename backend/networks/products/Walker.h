// Follows atoms through a minimal automaton, forwards and backwards. The work depends on the states
// that are met, and not on the size of the automaton or of the alphabet.

#pragma once

#include "backend/networks/products/Apc.h"

namespace parley::networks {

/// Sorted, without repeats.
using States = llvm::SmallVector<State, 4>;

/// Nothing if the automaton has no such move.
std::optional<State> successor(const Dfa &dfa, State state, Letter letter);

class Walker {
public:
  Walker(const Dfa &dfa, Effort &effort);

  const States &accepting() const { return acceptingStates; }
  /// Where the atom's words lead. Nothing if one of them leaves the automaton.
  std::optional<States> after(const States &states, const Atom &atom);
  /// The states from which all the atom's words lead into `allowed`.
  States before(const Atom &atom, const States &allowed);

private:
  /// Adds the atom's targets from the state to `targets`, if they are not marked yet. False if
  /// a move is missing.
  bool markTargets(State state, const Atom &atom, States &targets);
  bool leadsToMarked(State state, const Atom &atom);
  States beforeLetter(const Atom &atom, const States &allowed);
  States beforeStar(const Atom &atom, const States &allowed);
  void setMarks(const States &states, bool value);

  const Dfa &dfa;
  Effort &effort;
  /// Has each move the other way round, sorted.
  Nfa backwards;
  States acceptingStates;
  /// By state. All are clear between calls.
  llvm::BitVector marked;
};

} // namespace parley::networks
