// A process that runs away passes every bound, so its loop is just repeated often enough.

#pragma once

#include "backend/checks/Query.h"
#include "passes/graph/loops/Cuts.h"

namespace parley {

/// The failure of `forall_bounded`. Gives nothing for a loop in a dead end that may be unable to
/// run.
std::optional<Outcome> pumpRunaway(const SplitWalk &split, uint32_t bound, const Query &query);

} // namespace parley
