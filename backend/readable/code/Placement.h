// Decides where in nested code each state of a machine is written, by the dominator tree (Ramsey,
// "Beyond Relooper: Recursive Translation of Unstructured Control Flow to Structured Control
// Flow"). Any placement is correct, as a `goto` makes up for the rest.

#pragma once

#include "backend/readable/code/Dominance.h"
#include "ir/automaton/Nfa.h"

namespace parley::readable {

class Placement {
public:
  /// One alternative of a state.
  struct Way {
    Letter letter;
    State target;
    /// It does not close a cycle.
    bool isEntry = false;
  };
  using Ways = llvm::SmallVector<Way, 2>;

  explicit Placement(const Nfa &automaton);

  /// Stands for the end of the code, and for each state that can only end.
  const State end;
  std::vector<Ways> ways;
  const Dominance dominance;

  struct Place {
    /// It is written where the one arc that enters it is.
    bool isInline = false;
    /// The states written after its own choice, in order, and inside its loop if it has one.
    llvm::SmallVector<State, 0> afterChoice;
    llvm::SmallVector<State, 0> afterLoop;
  };
  std::vector<Place> places;

  bool isInLoop(State state, State head) const {
    return state != end && dominance.isInLoop(state, head);
  }

private:
  State loopLeftBy(State state) const;
};

} // namespace parley::readable
