// What one search explores, and how.

#pragma once

#include "backend/systems/search/Layout.h"
#include "backend/systems/search/Limits.h"
#include "backend/systems/search/Queues.h"
#include "passes/system/Tabulator.h"
#include "passes/system/Traits.h"

namespace parley {

class Configuration;
class Orbits;

struct Plan {
  /// Any but `None` also resets the shared values that no thread needs.
  enum class Reduction : uint8_t {
    None,
    /// Keeps a schedule of an extension of every run, and a way to the goal if there is one.
    Extensions,
    /// Keeps a schedule of every complete run.
    Completions,
  };
  /// The order of the spawned threads in a state.
  enum class Lineup : uint8_t {
    ByAge,
    /// By process, each after its children, oldest child first.
    Listing,
    /// By what they do, so that states which differ only in who is who are one.
    Sorted,
  };
  /// Which of several equally good stubborn sets to take.
  enum class TieBreak : uint8_t { First, Last };

  Limits limits;
  Reduction reduction = Reduction::None;
  TieBreak tieBreak = TieBreak::First;
  Lineup lineup = Lineup::ByAge;
  /// Whether to work out which threads have a blocked stance.
  bool stances = false;
  /// Whether to run through states that have one reduced successor, and not store them.
  bool skipsForced = false;
  bool keepsGraph = false;
  unsigned workers = 1;
  /// These sort the members of one family each, in turn, in every state. That takes a single
  /// worker.
  std::vector<Orbits *> orbits;

  /// The search stops at the first state where this is true. Several threads call it at once.
  std::function<bool(const Configuration &)> goal;
  /// Must be true of a thread that could be part of the goal as it stands, and would spoil the goal
  /// by moving. Such is one with a blocked stance, which this need not check.
  bool (*isWatched)(const Configuration &, uint32_t thread) = nullptr;
};

/// What the packed states of one search refer to.
struct Space {
  const Tables &tables;
  /// Fills in the tables if they are not complete.
  Tabulator &tabulator;
  const Traits &traits;
  const Budget &budget;
  Plan plan;
  Layout layout;
  /// By channel.
  std::vector<Queues> queues;

  Values sharedValuesOf(const Packed *state) const {
    Values values(tabulator.codes.size());
    for (auto [slot, value] : llvm::enumerate(values))
      value = tabulator.codes.decode(slot, layout.get(state, Layout::Shared, slot));
    return values;
  }
};

} // namespace parley
