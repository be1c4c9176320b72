// Simulates a system. Its tags and its silent choices are never seen.

#pragma once

#include "backend/simulate/Simulation.h"

namespace parley::simulate {

/// With `mayHideSteps`, a run names either all its steps or only its events.
std::unique_ptr<Simulation> simulateSystem(ObjectId system, bool mayHideSteps, Steps &steps,
                                           const Query &query);

} // namespace parley::simulate
