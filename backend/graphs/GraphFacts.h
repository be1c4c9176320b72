// What deciders need to know about a graph. Each fact is worked out once.

#pragma once

#include "backend/checks/Query.h"
#include "ir/automaton/Nfa.h"

namespace parley {

/// The trace encoding: an automaton over event indexes, with silent moves, that accepts at least
/// one schedule of every scenario and nothing else. Every state can reach acceptance, and all ways
/// to a state leave the same messages in transit. With no scenario, it is one lone state.
/// Throws `Undecided` if the graph is not safe, or as `untangledTraceOf` does.
const Nfa &traceOf(ObjectId graph, const Query &query);

/// False for a graph that is not safe.
bool isCooperative(ObjectId graph, const Query &query);

/// Throws `Undecided` if it is not.
void requireSafe(ObjectId graph, const Query &query);

/// Adds a warning to an outcome that holds if the graph has no scenario.
Outcome warnIfVacuous(Outcome outcome, ObjectId graph, const Query &query);

} // namespace parley
