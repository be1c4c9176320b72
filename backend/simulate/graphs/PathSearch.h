// Looks for one path through the gaps of a residual on which each process begins with its events in
// the backlog. Where the residuals would hold every such path, a first guess is usually right.

#pragma once

#include "backend/graphs/Residuals.h"
#include "backend/replay/Scenario.h"
#include "backend/simulate/graphs/Backlog.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

namespace parley::simulate {

class PathSearch {
public:
  PathSearch(const Nfa &trace, const Backlog &backlog, Budget &budget);

  /// For the whole extent, the path must reach acceptance and have no other event.
  bool finds(llvm::ArrayRef<Residuals::Stretch> stretches, Extent wanted);

  /// Just after a beginning has been found: whether its path shows that the event, too, can be the
  /// next of its process. If not, another path may.
  bool vouchesFor(Letter letter);

private:
  /// With the number of events that are left in each lane, this is a node of the search.
  struct Point {
    uint32_t gap;
    State state;
  };
  /// A point with several ways on: the moves of its state, and last the way into the next gap.
  /// They are gone through twice, at first for just those that match an event.
  struct Fork {
    Point point;
    uint32_t nextWay;
    size_t matchedCount;
    size_t passedCount;
  };
  /// When a state was last a fork.
  struct Visit {
    uint64_t search = 0;
    uint32_t gap = 0;
    size_t matchedCount = 0;
    friend bool operator==(const Visit &, const Visit &) = default;
  };

  /// Gives nothing if it had to forget forks that it then needed.
  std::optional<bool> search(size_t forkLimit);
  /// Goes on to a fork, which it notes, or to a dead end. Gives true if it comes to the goal.
  bool runOn(Point point);
  uint32_t countWays(Point point) const;
  std::optional<uint32_t> takeNextWay(Fork &fork) const;
  bool follow(Point &point, uint32_t way);
  /// Whether the lane's next event, if any, can be the next of its process.
  bool canGoOn(uint32_t lane, Point point);
  bool isPromising(Point point);
  void rewind(size_t matchedCount);
  llvm::StringRef keyOf(Point point);
  bool allows(uint32_t gap, uint32_t lane) const { return allowed[gap * left.size() + lane]; }
  const llvm::DenseSet<State> &statesBefore(Letter letter);

  const Nfa &trace;
  const Backlog &backlog;
  Budget &budget;
  Nfa backward;
  /// By event: the states from which it can be the next of its process.
  std::vector<llvm::DenseSet<State>> before;
  /// By event: the states that have a move on it.
  std::vector<llvm::SmallVector<State>> sources;

  llvm::ArrayRef<Residuals::Stretch> gaps;
  Extent extent = Extent::Beginning;
  std::vector<uint8_t> allowed;
  /// By lane: its events that are still to be matched.
  std::vector<llvm::ArrayRef<Letter>> left;
  /// The lane of each event that has been matched, of `total`.
  std::vector<uint32_t> matched;
  size_t total = 0;
  /// The events on the path whose lanes had none left, and the state in which the path ends.
  std::vector<Letter> passed;
  State reached = Nfa::initial;
  /// The lane that last ruled out a point. As a rule it rules out the other ways of a fork too.
  std::optional<uint32_t> lastHindrance;
  std::vector<Fork> forks;
  std::vector<Visit> visits;
  uint64_t searchCount = 0;
  llvm::StringSet<> failed;
  std::vector<uint32_t> key;
};

} // namespace parley::simulate
