// The trace of one view, as `Lockstep` reads it. The view runs by itself until it parks before a
// joint event, one that it does in step with the others, or until it has finished.

#pragma once

#include "backend/graphs/bounds/TraceMap.h"
#include "ir/support/Budget.h"

#include "llvm/ADT/DenseSet.h"

#include <map>

namespace parley::products {

/// The joint events that can come after one in the trace.
struct Sequels {
  /// Their processes, and that of the event itself.
  llvm::DenseSet<ProcessId> processes;
  /// By process: one that need not be causally after the event.
  llvm::DenseMap<ProcessId, Move> unordered;
};

class Track {
public:
  /// A state of the trace, or else a place where the view is parked, or `finished`.
  using Position = uint32_t;
  static constexpr Position finished = UINT32_MAX;

  Track(const Nfa &schedules, llvm::function_ref<bool(EventId)> isJoint,
        const Vocabulary &vocabulary);

  const Nfa trace;
  TraceMap map;

  /// Where the view is on coming to the state: it stops at once if it has no choice.
  Position arriveAt(State state) const;
  bool isRunning(Position position) const { return position < trace.size(); }
  /// The position in which the view waits to make the move, if its event is joint.
  std::optional<Position> parkedBefore(Place place) const;
  Place awaitedAt(Position parked) const { return joints[parked - trace.size()]; }
  const Sequels &sequelsAt(Position parked, Budget &budget);

private:
  Sequels findSequels(Place first, Budget &budget) const;

  std::vector<Place> joints;
  /// By letter and target, as moves that agree in both have the same future.
  llvm::DenseMap<std::pair<Letter, State>, Position> parkings;
  std::map<Position, Sequels> sequels;
};

} // namespace parley::products
