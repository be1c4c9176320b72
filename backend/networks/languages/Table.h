// A deterministic automaton as a full table, for algorithms that follow many words through it.

#pragma once

#include "backend/automata/Effort.h"

namespace parley::networks {

class Table {
public:
  /// The states keep their numbers, and one more, the sink, takes the missing moves.
  Table(const Dfa &dfa, size_t letterCount, Effort &effort)
      : letterCount(letterCount), sink(dfa.size()), accepting(dfa.size() + 1) {
    effort.spend(size() * letterCount);
    effort.budget.reserve(size() * letterCount * sizeof(State));
    targets.resize(size() * letterCount, sink);
    for (State state = 0; state < sink; ++state) {
      accepting[state] = dfa.states[state].accepting;
      for (const Move &move : dfa.states[state].moves)
        targets[state * letterCount + move.letter] = move.target;
    }
  }

  size_t size() const { return sink + 1; }
  State next(State state, Letter letter) const { return targets[state * letterCount + letter]; }

  const size_t letterCount;
  const State sink;
  llvm::BitVector accepting;

private:
  std::vector<State> targets;
};

} // namespace parley::networks
