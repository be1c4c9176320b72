// The covering graph of a graph's event structure, as plain data (Hélouët, "A simulation model for
// Message Sequence Charts", section 3.1).

#pragma once

#include "backend/checks/Query.h"

namespace parley::events {

/// One event. A place in the text has one for each path that leads to it.
struct Vertex {
  EventId event;
  Loc loc;
};

struct Edge {
  enum class Kind : uint8_t {
    /// `to` comes after `from`, with no event between them.
    Cause,
    /// `to` has all the conflicts of `from`, though it need not come after it.
    Inheritance,
    /// The two never happen in one run. It has no direction.
    Conflict,
  };
  Kind kind;
  /// Indexes of vertices.
  uint32_t from;
  uint32_t to;
  /// A cause from an event that a round of a loop has passed by. One event can have infinitely many
  /// of these, so they do not count for distances.
  bool isFar = false;
};

struct CoveringGraph {
  std::vector<Vertex> vertices;
  std::vector<Edge> edges;
  /// For each choice at which the graph was cut off, the events that what follows is joined to.
  std::vector<std::vector<uint32_t>> cuts;
};

/// Enough to see a loop repeat, and few enough to draw.
constexpr size_t usualEventCount = 40;

/// Opens whole choices, the nearest first, until there are `eventCount` events or no more choices.
/// Throws `Undecided`, also if the graph is not safe.
CoveringGraph unfoldEvents(ObjectId graph, const Query &query, size_t eventCount = usualEventCount);

} // namespace parley::events
