// Builds a system from one automaton for each process.

#pragma once

#include "ir/automaton/Nfa.h"
#include "ir/system/System.h"

namespace parley {

struct Machine {
  /// Written without `with`.
  static constexpr int32_t noTag = -1;

  ProcessId process;
  Loc loc;
  /// Over the indexes of the process's events, without silent moves. A move's location is its
  /// statement's.
  Nfa automaton;
  /// Empty, or for each state and each of its moves the tag that it sends or insists on.
  std::vector<std::vector<int32_t>> tags;
  /// Empty, or for each state the label of its `end`, for `final` to name. A label may be empty.
  std::vector<std::string> endLabels;
};

/// Each state becomes a `choice` among its moves, and `end` if it accepts. So in a state without
/// receives the process commits to one move, or finishes if the state accepts. In a state with a
/// receive it waits on all of them, and may make any other move at any time; it can be blocked
/// there only if it has no other move, or by resting, if the state accepts. In a state that neither
/// accepts nor has a move it is blocked for ever.
System buildSystem(llvm::ArrayRef<Machine> machines, const Vocabulary &vocabulary);

} // namespace parley
