// Bounds on the channels of a graph that `gainsByLanes`.

#pragma once

#include "backend/checks/Query.h"

namespace parley {

/// A schedule that passes the bound, which is not 0. It looks at no node that cannot reach `end`.
std::optional<Witness> findOverflowInLanes(uint32_t bound, ObjectId graph, const Query &query);

/// Whether no schedule of a `par` that is split passes the bound, if the `par` runs by itself. A
/// schedule of the whole graph can then let each one finish before anything else happens.
bool doParsKeep(uint32_t bound, ObjectId graph, const Query &query);

} // namespace parley
