// Puts an automaton together from parts.

#pragma once

#include "backend/automata/Product.h"

namespace parley::implement {

/// Lets a copy of `part` lead from `source` to `target`, with a silent move at each end.
inline void splice(Nfa &whole, State source, const Nfa &part, State target) {
  State first = appendStates(whole, part);
  whole.addMove(source, epsilon, first);
  for (State state = first; state < whole.size(); ++state)
    if (std::exchange(whole.states[state].accepting, false))
      whole.addMove(state, epsilon, target);
}

} // namespace parley::implement
