// Simulates a network. A step is a line such as "start: token idle" or "pass: idle token": a rule,
// and the configuration that it leads to.

#pragma once

#include "backend/simulate/Simulation.h"

namespace parley::simulate {

std::unique_ptr<Simulation> simulateNetwork(const Network &network, Steps &steps, Budget &budget);

} // namespace parley::simulate
