// Simulates a system whose events tell each process all that it learns of the others: it has no
// other steps, no tags and no `final`. Each process then has a set of states of its own, and
// neither their number nor the length of the channels adds to the cost of a step.

#pragma once

#include "backend/simulate/Simulation.h"

namespace parley::simulate {

std::unique_ptr<Simulation> simulateSeparately(ObjectId system, const Query &query);

} // namespace parley::simulate
