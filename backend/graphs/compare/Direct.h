// Compares schedules with a graph that `agenda::Situations` can read, and so spares the trace of
// all the interleavings of its `par`s.

#pragma once

#include "backend/automata/Basics.h"
#include "backend/checks/Query.h"
#include "backend/replay/Scenario.h"

namespace parley {

struct DirectAnswer {
  bool isSettled = false;
  /// Of the left side. With none, a settled search has proved that there is none.
  std::optional<Path> path;
};

/// Both settle nothing for a graph that has no such `par`, or cannot be read so.
DirectAnswer findOutsideDirectly(const Nfa &left, ObjectId graph, Extent extent,
                                 const Query &query);
DirectAnswer findInsideDirectly(const Nfa &left, ObjectId graph, const Query &query);

} // namespace parley
