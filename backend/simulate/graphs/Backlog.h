// The events of a run that are not yet matched with a place in the graph, process by process.

#pragma once

#include "ir/automaton/Nfa.h"
#include "ir/model/Ids.h"

#include <vector>

namespace parley::simulate {

struct Lane {
  ProcessId process;
  std::vector<Letter> events;
  /// Those before it are matched.
  size_t head = 0;

  bool empty() const { return head == events.size(); }
  size_t size() const { return events.size() - head; }
  Letter front() const { return events[head]; }
};

/// Only the processes that have events in the graph have a lane.
struct Backlog {
  static constexpr uint32_t noLane = UINT32_MAX;

  std::vector<Lane> lanes;
  /// By event. Those that the graph lacks have no lane, or are past the end.
  std::vector<uint32_t> laneOf;

  size_t size() const {
    size_t total = 0;
    for (const Lane &lane : lanes)
      total += lane.size();
    return total;
  }
};

} // namespace parley::simulate
