// The least bound within which every scenario has a schedule, by trials of single bounds.

#include "backend/graphs/Bounds.h"

#include "backend/replay/Scenario.h"

namespace parley {
namespace {

/// Goes round the longest cycle of the path, if it has one, for about `extra` more moves.
Path withMoreRounds(Path path, size_t extra) {
  llvm::DenseMap<State, size_t> firstArrival;
  llvm::ArrayRef<Move> cycle;
  for (auto [index, move] : llvm::enumerate(path)) {
    size_t first = firstArrival.try_emplace(move.target, index).first->second;
    if (index - first > cycle.size())
      cycle = llvm::ArrayRef(path).slice(first + 1, index - first);
  }
  if (cycle.empty())
    return path;
  Path rounds;
  while (rounds.size() < extra)
    llvm::append_range(rounds, cycle);
  path.insert(path.begin() + (cycle.data() - path.data()), rounds.begin(), rounds.end());
  return path;
}

} // namespace

/// A witness may need little more than the bound that it beats, so the trials take longer and
/// longer strides. One that needs much more may need the most of all, which every other trial looks
/// into.
std::variant<uint32_t, Pump> findLeastBound(const TraceMap &map, Budget &budget) {
  // With debts, the trials end when one holds or its witness is long enough to have a pump.
  uint32_t most = map.hasDebts ? INT32_MAX : map.peak;
  uint32_t least = 1;
  bool triesLeast = false;
  for (uint32_t stride = 0; least < most;) {
    uint32_t trial = triesLeast ? least : least + std::min(stride, (most - least) / 2);
    std::optional<Path> path = findScenarioBeyond(trial, map, budget);
    if (!path) {
      most = trial;
      continue;
    }
    if (std::optional<Pump> pump = map.hasDebts ? findPump(*path, map.vocabulary) : std::nullopt)
      return *pump;
    // A loop that needs more with each round shows its limit far more cheaply than trials do.
    Path longer = withMoreRounds(*path, 4 * map.trace.size());
    least = std::max(leastBoundOf(*path, map.vocabulary), leastBoundOf(longer, map.vocabulary));
    confirmReplay(least > trial);
    triesLeast = !triesLeast && least > trial + 1;
    stride = std::min(2 * stride + 1, most);
  }
  return least;
}

} // namespace parley
