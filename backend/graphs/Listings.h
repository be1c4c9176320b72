// A listing of a scenario has the events of each process in order, but need not be a schedule.
// Every safe graph has an automaton of listings. One with a tangled loop may have no automaton of
// schedules, as when all that a loop does on one process comes before all that it does on another.

#pragma once

#include "backend/checks/Query.h"
#include "ir/automaton/Nfa.h"

namespace parley {

struct Listings {
  /// As `traceOf` says, but a receive may be a bounded number of messages ahead of its send.
  Nfa automaton;
  /// If not, the automaton is the trace.
  bool isTangled = false;
};

/// Throws `Undecided` if the graph is not safe.
const Listings &listingsOf(ObjectId graph, const Query &query);

/// The trace of a graph with a tangled loop. Throws `Undecided` unless the graph is cooperative
/// and has a bound.
const Nfa &untangledTraceOf(ObjectId graph, const Query &query);

} // namespace parley
