// The scenarios of a graph or a system, seen alike.

#pragma once

#include "backend/checks/Query.h"
#include "ir/automaton/Nfa.h"

namespace parley {

/// Judges the scenarios of the first argument, within the query's bound. `judge` gets an automaton
/// with a schedule of each, as in `judgeRuns`, and its witness is replayed against that argument.
Outcome judgeScenarios(const Query &query, llvm::function_ref<Outcome(const Nfa &schedules)> judge);

/// The failures of `included` and of `disjoint`. They hold if there is no witness.
Outcome lacksIf(std::optional<Witness> witness, const Query &query);
Outcome sharesIf(std::optional<Witness> witness, const Query &query);

} // namespace parley
