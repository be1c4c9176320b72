// Moves the choices inside a `par` to the start of their leg. Where they are written, a choice may
// come after the other branches have sent all that could tell of it.

#pragma once

#include "ir/support/Budget.h"
#include "passes/graph/Trace.h"

namespace parley::implement {

/// Has the same words of events. All paths of one leg pass the same places, in some order, and no
/// two legs share a place. Gives nothing if that takes more than about `workLimit` steps.
std::optional<PlacedTrace> hoistChoices(const PlacedTrace &trace, Budget &budget, size_t workLimit);

} // namespace parley::implement
