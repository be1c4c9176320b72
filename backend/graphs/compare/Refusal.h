// Shows that a graph lacks a run from just a few of their channels and actions. Few branches of a
// wide `par` have any of those, so there is little to interleave.

#pragma once

#include "backend/checks/Query.h"
#include "backend/replay/Scenario.h"

#include <map>

namespace parley {

/// Each function is true only if the graph lacks the run.
class Refusal {
public:
  /// The graph is safe, and the steps are in an order that can run.
  Refusal(const Graph &graph, const Witness &run, Extent extent, const Query &query)
      : graph(graph), run(run), extent(extent), query(query) {}

  /// Looks at these events, and the others of their channels.
  bool isShownBy(llvm::ArrayRef<EventId> kept) const;
  /// Tries the events of each process that no `par` shares.
  bool isShownByOneProcess() const;
  /// Tries the event together with each other one of its process.
  bool isShownByOrderOf(EventId event) const;

private:
  /// Those of the graph and of the run.
  std::map<ProcessId, std::vector<EventId>> eventsByProcess() const;

  const Graph &graph;
  const Witness &run;
  Extent extent;
  const Query &query;
};

} // namespace parley
