// Follows the knowledge of marked events along a trace, in search of a path on which it fails to
// get somewhere in time. Less knowledge is then always better, so only the least is kept.

#pragma once

#include "backend/graphs/bounds/TraceMap.h"
#include "ir/support/Budget.h"
#include "passes/graph/Knowledge.h"

#include <queue>

namespace parley {

class Spread {
public:
  struct Progress {
    Knowledge knowledge;
    /// More is better.
    uint32_t count = 0;
    /// Progress with different kinds is never compared.
    uint32_t kind = 0;
  };
  enum class Effect : uint8_t { Continues, Ends, Succeeds };

  /// `goals` has every move that can succeed; the search stops where none lies ahead.
  Spread(const TraceMap &map, llvm::ArrayRef<Place> goals, Budget &budget);

  /// Starts just after the move.
  void mark(Place place, Progress progress) {
    offer({std::move(progress), place, place, noParent});
  }
  /// Gives the moves from a marked one to one that succeeds, or none. `step` updates the progress
  /// for a move that is not silent.
  std::vector<Place> search(llvm::function_ref<Effect(Progress &, Place)> step);

private:
  static constexpr uint32_t noParent = UINT32_MAX;
  struct Item {
    Progress progress;
    /// The first and the last of the moves since the parent. Those after the first had no rival.
    Place first;
    Place place;
    uint32_t parent;
    bool isOutdone = false;
  };

  void offer(Item item);
  bool isPassedThrough(State state) const;
  std::vector<Place> movesUpTo(const Item &last) const;

  const TraceMap &map;
  Budget &budget;
  uint32_t lastComponent = UINT32_MAX;
  std::vector<Item> items;
  llvm::DenseMap<std::pair<State, uint32_t>, llvm::SmallVector<uint32_t, 2>> best;
  /// Earlier states first, so that a state has heard all ways to it before it is expanded.
  std::priority_queue<std::pair<uint32_t, uint32_t>> open;
};

} // namespace parley
