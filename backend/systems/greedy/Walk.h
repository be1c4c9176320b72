// The graph of the greedy search of Greedy.h, without what it is looking for.

#pragma once

#include "backend/systems/greedy/Stand.h"
#include "ir/automaton/Nfa.h"
#include "ir/support/Budget.h"

namespace parley::greedy {

class Walk {
public:
  Walk(const Tables &tables, uint32_t bound, Budget &budget);

  /// Over event indexes. To pass over some ports is a silent move.
  Nfa graph;

  Stand standAt(State state) { return {board, stands[state]}; }

  /// Some ports of one process, on which it can move now.
  struct Turn {
    uint32_t process;
    Ports ports;
    /// Whether its next move could be on another port.
    bool hasOtherPorts;
    uint64_t reluctance;
  };
  /// A turn within the bound if there is one, and of those one that keeps the channels short.
  /// `isLeftOut` is empty, or by process.
  std::optional<Turn> pick(const Stand &stand, llvm::ArrayRef<bool> isLeftOut = {}) const;
  /// Adds the turn's moves, and the state in which the process has passed over them. That one is
  /// left out if the process would have nothing else to do, unless it `mayStop`.
  void expand(State state, const Turn &turn, bool mayStop);

private:
  std::optional<Turn> turnOf(const Stand &stand, uint32_t process) const;
  void add(State source, const Stand &target, EventId event = {}, Loc loc = {});

  Board board;
  Budget &budget;
  Interner stands;
};

} // namespace parley::greedy
