// Simulates a graph whose choices hold back what lies behind them (Hélouët, "A simulation model for
// Message Sequence Charts", sections 4.4 and 4.5). The first events of a branch are those that
// nothing precedes in its first node that has events.

#pragma once

#include "backend/simulate/Simulation.h"

namespace parley::simulate {

/// `mode` is not `Async`.
std::unique_ptr<Simulation> simulateChoices(ObjectId graph, Mode mode, const Query &query);

/// True only if `Conflict` mode allows all that `Async` does: each choice is local, so that all
/// that lies behind it waits for one of its first events anyway.
bool doChoicesHoldNothingBack(ObjectId graph, const Query &query);

} // namespace parley::simulate
