// A breadth-first search of a system's states. Workers expand the next states side by side, and
// their successors are then numbered in order, so nothing depends on the number of workers.
//
// A reduced search must not ignore a thread for ever. So whenever it runs out of states, it looks
// at the components that it cannot leave, and widens one set in each by the threads that could move
// there but never do (Valmari, "A Stubborn Attack on State Explosion").

#pragma once

#include "backend/systems/search/Expander.h"
#include "backend/systems/search/StateStore.h"
#include "ir/support/Digraph.h"

#include <map>
#include <memory>

namespace parley {

class Crew;

class Search {
public:
  enum class Status : uint8_t { Paused, Found, Exhausted };

  struct Successors {
    std::vector<Transition> transitions;
    std::vector<StateId> targets;
    Expansion expansion;
  };

  /// State 0 is the initial one.
  Search(const Tables &tables, Tabulator &tabulator, const Traits &traits, const Plan &plan,
         Budget &budget);
  ~Search();

  /// Goes on until it has expanded this many states in all.
  Status run(uint64_t expansionLimit);
  Status status() const { return current; }
  /// The state that met the goal.
  StateId found() const { return expanded; }
  size_t size() const { return store.size(); }
  size_t expandedCount() const { return expanded; }
  /// A table entry costs about as much as this many states.
  static constexpr uint64_t entryCost = 4;
  /// What its states and queues, and the entries of its tables, have cost.
  uint64_t work(uint64_t stateCost = 1) const;
  const LimitsMet &met() const { return limitsMet; }
  const Space &space() const { return shared; }

  /// The result is valid until the next call of any function here.
  const Configuration &load(StateId state);
  /// Of a state that has been expanded.
  Successors successorsOf(StateId state);
  /// From state 0 to `state`, both included.
  std::vector<StateId> pathTo(StateId state) const;
  /// Of an exhausted search whose plan keeps it.
  Digraph graph() const;
  /// The `closedComponents` of that graph in all of whose states some thread is waiting.
  std::vector<std::vector<StateId>> findWaitingTraps() const { return findTraps(0, hasWaiting); }

private:
  /// Consecutive states, expanded by one worker.
  struct Batch {
    explicit Batch(Space &space) : expander(space) {}

    Expander expander;
    StateId begin = 0;
    StateId end = 0;
    std::vector<Expansion> expansions;
    Candidates candidates;
    /// Why it stopped at the state after its last expansion, if that is before `end`.
    bool metGoal = false;
  };
  /// The states from `first` on were found after widening for the thread `focus`.
  struct Round {
    StateId first = 0;
    uint32_t focus = 0;
  };
  struct Widening {
    std::vector<uint32_t> threads;
    std::vector<StateId> targets;
  };

  // Search.cpp
  void addInitialState();
  void widenLayout(llvm::ArrayRef<Layout::Demand> demands);
  void fill(Batch &batch) const;
  void commit(Batch &batch);
  void expandAlone(StateId end);
  void expandTogether(StateId end);
  bool recordsEdges() const;
  Expansion expandAgain(StateId state, Candidates &candidates,
                        std::vector<Transition> &transitions);

  // Traps.cpp
  llvm::ArrayRef<StateId> edgesOf(StateId state) const;
  std::vector<StateId> findSuspects(StateId first, const std::vector<bool> &isMarked) const;
  std::vector<std::vector<StateId>> findTraps(StateId first,
                                              const std::vector<bool> &isMarked) const;

  // Ignoring.cpp
  void findIgnoredIn(llvm::ArrayRef<StateId> component);
  bool widenForIgnored();

  Budget &budget;
  Space shared;
  StateStore store;
  Status current = Status::Paused;
  StateId expanded = 0;
  LimitsMet limitsMet;
  std::vector<StateId> parents;
  uint64_t repacked = 0;

  std::deque<Batch> batches;
  std::unique_ptr<Crew> crew;

  /// Compressed rows, as in `Digraph`. Unless the plan keeps the graph, these are only the edges of
  /// key threads from states that were not expanded in full. In a plan that keeps it, every thread
  /// that can move must be key.
  std::vector<uint32_t> firstEdge = {0};
  std::vector<StateId> edges;
  /// By state, as in `Expansion`.
  std::vector<bool> isPartial;
  std::vector<bool> hasWaiting;

  std::vector<Round> rounds = {{}};
  llvm::DenseMap<StateId, Widening> widenings;
  /// By thread: the states to widen for it.
  std::map<uint32_t, std::vector<StateId>> ignored;
};

/// The strongly connected components that no arc leaves. They and their vertices are in rising
/// order.
std::vector<std::vector<uint32_t>> closedComponents(const Digraph &graph);

} // namespace parley
