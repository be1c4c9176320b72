// The trace encoding of a safe graph: an automaton of one schedule for each path and interleaving
// (Genest, Kuske and Muscholl, "A Kleene theorem and model checking algorithms for existentially
// bounded communicating automata", lemma 3.2). Letters are event indexes.

#pragma once

#include "ir/automaton/Nfa.h"
#include "passes/graph/unfold/StageGraph.h"

#include "llvm/ADT/DenseSet.h"

namespace parley {

struct Trace {
  Nfa automaton;
  /// Whether paths were cut off, as they cannot reach `end` and their channels vary too much.
  bool isCutShort = false;
};

/// With `DeadEnds::Keep`, the nodes that cannot reach `end` are there too, and their states accept.
/// Each stretch without a choice is scheduled with the least bound. Throws `TangledLoop`.
Trace encodeTrace(const Liveness &liveness, const Vocabulary &vocabulary, Budget &budget,
                  DeadEnds deadEnds = DeadEnds::Drop);

/// For a graph with a tangled loop. A word has the events of each process in order, but may have a
/// receive before its send.
Nfa encodeOnCredit(const Liveness &liveness, const Vocabulary &vocabulary, Budget &budget);

/// Schedules each node by itself, so that a word has all of one node before any of the next.
Nfa encodeNodeByNode(const Liveness &liveness, const Vocabulary &vocabulary, Budget &budget);

/// A trace with a letter of its own for each place where an event is written.
struct PlacedTrace {
  Nfa automaton;
  /// By letter.
  std::vector<EventId> events;
  /// The states at which the graph chooses, outside any `par`.
  llvm::DenseSet<State> choices;
};

PlacedTrace encodePlacedTrace(const Liveness &liveness, const Vocabulary &vocabulary,
                              Budget &budget);

} // namespace parley
