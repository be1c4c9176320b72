// Moves events from a backlog into a set of residuals.
//
// Only the order of each process's events matters to the residuals, while their number and length
// grow as processes get ahead of one another. So the events are read not in the order of the log
// but in one that keeps the set small, which is as a rule the order of the graph's own trace. The
// same few sets then come up again and again, and each step is found in a cache.

#pragma once

#include "backend/graphs/Residuals.h"
#include "backend/simulate/StateSets.h"
#include "backend/simulate/graphs/Backlog.h"

namespace parley::simulate {

class Matcher final : private Machine {
public:
  using SetId = StateSets::SetId;

  Matcher(const Nfa &trace, Residuals &residuals, Backlog &backlog)
      : trace(trace), residuals(residuals), backlog(backlog), sets(*this) {}

  SetId initial();
  llvm::ArrayRef<State> operator[](SetId set) const { return sets[set]; }
  /// Leaves in the backlog what would make the set large. Gives the empty set if it finds that the
  /// events are on no path.
  SetId match(SetId set);
  /// Bounds the cache. Any other set's id may then be void.
  void trim(SetId &set);

private:
  /// What is known of one set.
  struct Advice {
    size_t weight = 0;
    /// The lane that was best to read from, and the last round of `match` in which to trust that.
    uint32_t lane = 0;
    uint64_t lastRound = 0;
    /// The event that it had then, and the set that this leads to; `epsilon` if events vary.
    Letter letter = epsilon;
    SetId target = StateSets::empty;
  };

  void step(llvm::ArrayRef<State> states, Letter letter, std::vector<State> &out) override;
  size_t footprint() const override { return residuals.footprint(); }
  void keepOnly(llvm::MutableArrayRef<State> states) override { residuals.keepOnly(states); }

  SetId after(SetId set, uint32_t lane) {
    SetId target = sets.step(set, backlog.lanes[lane].front());
    if (target >= advice.size())
      weighNewSets();
    return target;
  }
  /// For as long as there is advice that leads to no set heavier than `limit`, and up to `count`
  /// times. Gives the number of events that it has read.
  size_t followAdvice(SetId &set, size_t count, size_t limit);
  void weighNewSets();
  /// Some lane must have an event.
  uint32_t findBestLane(SetId set);
  /// Only those that have an event.
  llvm::SmallVector<uint32_t> likeliestLanesFirst(SetId set) const;

  const Nfa &trace;
  Residuals &residuals;
  Backlog &backlog;
  StateSets sets;
  std::vector<Advice> advice;
  uint64_t round = 0;
};

} // namespace parley::simulate
