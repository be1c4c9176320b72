// Loops that send more than they receive. In a safe graph, only those that cannot reach `end` may.

#pragma once

#include "passes/graph/loops/Cuts.h"

namespace parley {

/// A closed walk that leaves more in some channel than it found there. The graph is safe.
std::optional<SplitWalk> findSurplusWalk(const Loop &loop, const Liveness &liveness,
                                         const Vocabulary &vocabulary, Budget &budget);

} // namespace parley
