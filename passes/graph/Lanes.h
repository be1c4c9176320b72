// A `par` as a partial order, in place of its interleavings.
//
// A process that several branches share gets a *lane* in each: a process of its own, which it forks
// with a message before the `par` and joins with one after it. For a loose `par`, the schedules of
// the lanes are then exactly those of all the interleavings, and nothing is left to interleave.

#pragma once

#include "passes/graph/Pars.h"

#include "llvm/ADT/DenseMap.h"

namespace parley {

/// The loose outermost `par`s in which some branches share a process, in the order of the graph.
std::vector<NodeId> findParsToSplit(const Graph &graph, const Pars &pars);

class Lanes {
public:
  explicit Lanes(const Vocabulary &original);

  /// The original events, channels and processes under their own ids, and then those of the lanes.
  /// It has no names.
  Vocabulary vocabulary;

  /// Graphs whose branches do alike get the same lanes, in whatever order they are written.
  Graph split(Graph graph);

  /// No event for an end of a fork or join.
  EventId originalOf(EventId event) const { return originals[event]; }
  /// The lane that forks this one. An original process has none.
  ProcessId parentOf(ProcessId lane) const { return parents[lane]; }
  bool isSplit(ProcessId process) const { return children.contains({process, 0}); }
  /// Whether `inner` is `outer`, or is forked from it at any depth.
  bool includes(ProcessId outer, ProcessId inner) const;

private:
  class Splitter;

  ProcessId childOf(ProcessId parent, uint32_t rank);
  EventId copyOf(EventId event, ProcessId process, ProcessId peer);
  /// The two ends of a fork or join.
  std::array<EventId, 2> signal(ProcessId sender, ProcessId receiver);
  EventId add(Event event, EventId original);

  Store<EventId, EventId> originals;
  Store<ProcessId, ProcessId> parents;
  llvm::DenseMap<std::pair<ProcessId, uint32_t>, ProcessId> children;
  llvm::DenseMap<std::tuple<EventId, ProcessId, ProcessId>, EventId> copies;
  llvm::DenseMap<std::pair<ProcessId, ProcessId>, std::array<EventId, 2>> signals;
};

} // namespace parley
