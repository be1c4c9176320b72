// What is known of `implementation(G)` from the way it was made. Checks still search the machines
// themselves, and fall back on this only where they are too large for that.

#pragma once

#include "backend/checks/Query.h"

namespace parley::implement {

struct Guarantee {
  /// The states that a check spends on its own search.
  static constexpr uint64_t searchedStates = 100'000;

  /// Has exactly the system's scenarios.
  ObjectId graph;
  /// False if that is not known.
  bool isFreeOfDeadlock = false;
};

/// Null for a system that is not `implementation` of a graph.
const Guarantee *guaranteeOf(ObjectId system, const Query &query);

} // namespace parley::implement
