// What can be said of a flow's locks without looking at any schedule.

#pragma once

#include "ir/support/Digraph.h"
#include "passes/locks/Flow.h"

namespace parley::locks {

class LockFacts {
public:
  LockFacts(const Flow &flow, Budget &budget);

  /// The sides that a thread holds at the spot under some of its callers, and under all of them.
  SideSet mayHold(SpotId spot) const;
  SideSet mustHold(SpotId spot) const;
  bool mayHold(SpotId spot, Side side) const;
  /// Whether some caller may hold the side when it calls the routine.
  bool mayInherit(RoutineId routine, Side side) const { return inherited[routine].test(side); }

  /// Both sides of each lock that a routine can use: itself, in its calls or in its threads.
  Store<RoutineId, SideSet> touched;
  /// The sides that a routine can wait for: itself, in its calls or in its threads.
  Store<RoutineId, SideSet> wanted;
  /// How far below its callers' counts a call can go.
  Store<RoutineId, Holdings> borrowed;
  /// The sides on which a call is not contextual: it borrows them, or returns with other counts.
  Store<RoutineId, SideSet> leaked;
  /// Both sides of the locks that are leaked all the way round a recursion. The paper's bound on
  /// stacks fails for these. Leaks elsewhere do no harm, as their calls could be inlined.
  SideSet untrackable;
  /// As `Flow::gap`, which it includes. `borrowed` may then be too low, so a trace may be no run.
  std::optional<Note> gap;

  /// From each routine to those that it calls, and to those that it calls or spawns.
  Digraph calls;
  Digraph uses;

private:
  void findGraphs();
  void findInherited(Budget &budget);
  void findTouched(Budget &budget);
  void findBorrowed(Budget &budget);
  bool raiseBorrowed(SpotId spot, const Holdings &needed);
  void findLeaks();
  bool isPossible(RoutineId routine, const Exit &exit) const;

  const Flow &flow;
  /// What some caller holds, and what all hold.
  Store<RoutineId, SideSet> inherited;
  Store<RoutineId, SideSet> guaranteed;
};

} // namespace parley::locks
