// Stubborn sets (Valmari, "Stubborn Sets for Reduced State Space Generation"), made of whole
// threads. A set is closed under ties: a thread is tied to whoever could enable one of its moves,
// or make a move that does not commute with one. The other threads can then wait their turn.
//
// A run to the goal that avoids the set must still reach the goal after a move in the set. So the
// set has a *key* thread: one that can move, and is no part of the goal as it stands. When the goal
// is a complete run, the set has instead a thread that must move before any run is complete, as in
// Schmidt, "Stubborn Sets for Standard Properties".

#pragma once

#include "backend/systems/search/Configuration.h"

namespace parley {

class Stubborn {
public:
  explicit Stubborn(const Configuration &now) : now(now) {}

  /// Gives the threads whose moves to explore. Ties are broken by starting at the thread `focus`.
  /// The set is widened to include `demanded`.
  llvm::ArrayRef<uint32_t> choose(uint32_t focus, llvm::ArrayRef<uint32_t> demanded);
  bool isKey(uint32_t thread) const;

private:
  using Weight = uint64_t;
  static constexpr Weight unlimited = UINT64_MAX;

  void findWhoMustMove();
  Weight weigh(const Configuration::Thread &thread) const;
  void include(uint32_t thread);
  void includeTies(uint32_t thread);
  void includeReceivers(const Configuration::Thread &thread);
  uint64_t contestedLocks(uint32_t thread, const LocalMove &move);
  void includeRivals(uint32_t thread);
  Weight close(Weight limit);

  const Configuration &now;
  std::vector<uint32_t> members;
  std::vector<uint32_t> best;
  /// By thread: the last attempt that included it, and the last that started from it.
  std::vector<uint64_t> includedIn;
  std::vector<uint64_t> seededIn;
  std::vector<bool> mustMove;
  uint64_t attempt = 0;
  uint64_t firstAttempt = 0;
};

} // namespace parley
