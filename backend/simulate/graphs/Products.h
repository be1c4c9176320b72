// Simulates a product that has no graph, as it is not bounded. Each view has its own copy of each
// process, and a shared action is a step of all the copies at once.

#pragma once

#include "backend/simulate/Simulation.h"

namespace parley::simulate {

/// Asynchronously. Throws `Undecided` if an action can be of either of two views.
std::unique_ptr<Simulation> simulateProduct(ObjectId product, const Query &query);

} // namespace parley::simulate
