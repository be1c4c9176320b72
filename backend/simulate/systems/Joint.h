// Simulates any system, by the set of whole configurations that its run may have led to.

#pragma once

#include "backend/simulate/Simulation.h"

namespace parley::simulate {

/// Whether the steps that are not events are taken like the events, or happen unseen between them.
enum class OtherSteps : bool { Named, Hidden };

std::unique_ptr<Simulation> simulateJointly(ObjectId system, OtherSteps otherSteps, Steps &steps,
                                            const Query &query);

} // namespace parley::simulate
