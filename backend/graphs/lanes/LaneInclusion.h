// Compares two graphs lane by lane. That settles most cases in which their `par`s correspond.

#pragma once

#include "backend/checks/Query.h"

namespace parley {

struct LaneInclusion {
  bool isProved = false;
  /// A scenario of the left graph that the right one lacks.
  std::optional<Witness> witness;
};

/// May give neither a proof nor a witness. Both graphs are safe.
LaneInclusion includeByLanes(ObjectId left, ObjectId right, const Query &query);

} // namespace parley
