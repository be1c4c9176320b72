// Searches the configurations of a system one by one. It knows every statement, and is exact for
// programs with finitely many states. Witnesses come replayed and worded.

#pragma once

#include "backend/checks/Query.h"
#include "backend/systems/search/Limits.h"

namespace parley {

// The system is the query's first argument. Each search honours `within`; without it, channels
// have any length. They throw `Undecided` when the budget is spent.

/// `deadlock_free(S)`, which a run-time error also makes fail.
Outcome searchDeadlock(const Query &query, const Caps &caps = {});
/// `race_free(S)`
Outcome searchRace(const Query &query, const Caps &caps = {});
/// `unreachable(S, C1, C2, ...)`
Outcome searchClasses(const Query &query, const Caps &caps = {});
/// `contextual(S)`
Outcome searchBreach(const Query &query, const Caps &caps = {});
/// `never(S, P)`, for a pattern over threads.
Outcome searchThreadPattern(const Query &query, const Caps &caps = {});

} // namespace parley
