// Simulates a graph whose choices hold back what lies behind them (Hélouët, "A simulation model for
// Message Sequence Charts", sections 4.4 and 4.5).

#pragma once

#include "backend/simulate/Simulation.h"

namespace parley::simulate {

/// `mode` is not `Async`.
std::unique_ptr<Simulation> simulateChoices(ObjectId graph, Mode mode, const Query &query);

} // namespace parley::simulate
