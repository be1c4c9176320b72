// A graph whose `par`s are split into lanes (passes/graph/Lanes.h), so that a process that talks to
// many others at once costs their number and not their interleavings.

#pragma once

#include "backend/checks/Query.h"
#include "backend/logic/Schedules.h"
#include "passes/graph/Lanes.h"

#include <memory>

namespace parley::logic {

struct FanOut {
  /// Of the query's first argument. Null if it has no such `par` or no scenario, and under
  /// `within`.
  static std::unique_ptr<FanOut> of(const Query &query);

  explicit FanOut(const Query &query);

  Lanes lanes;
  /// Over the events of the lanes.
  Nfa trace;
  /// Over the graph's own events: one interleaving of each path.
  Nfa samples;
  /// The two have the same letters. In `original`, a beat has the graph's own event, and an end of
  /// a fork or join has none.
  Schedules split;
  Schedules original;
};

} // namespace parley::logic
