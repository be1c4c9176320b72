// Checks the designs that are not exact by construction, with limited effort.

#pragma once

#include "backend/checks/Query.h"
#include "backend/derive/implement/Design.h"

namespace parley::implement {

/// From worst to best.
enum class Grade : uint8_t {
  /// It has a scenario that the graph lacks, or the search could not rule that out.
  NotExact,
  Deadlocks,
  MayDeadlock,
  FreeOfDeadlock,
};

class Examiner {
public:
  /// The graph is the query's first argument.
  explicit Examiner(const Query &query);

  /// The design must have every scenario of the graph, as any projection of a tagged trace does.
  /// Each search stops at `stateLimit` states.
  Grade grade(const Design &design, size_t stateLimit);

private:
  bool isExact(size_t stateLimit) const;

  Query query;
  /// Holds each design in turn, as deciders take their systems from the module.
  ObjectId candidate;
};

} // namespace parley::implement
