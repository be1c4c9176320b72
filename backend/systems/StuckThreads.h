// Finds the deadlock in one configuration.

#pragma once

#include "backend/systems/search/Configuration.h"
#include "backend/systems/tables/Normalize.h"

namespace parley {

/// The largest set of threads that can all be blocked while they wait only on one another.
class StuckThreads {
public:
  /// The `await` of a thread in `hopeless` is known never to come true.
  explicit StuckThreads(const Configuration &now, llvm::ArrayRef<uint32_t> hopeless = {});

  /// One that is away from an end point, which makes the set a deadlock.
  std::optional<uint32_t> findVictim() const;
  /// The victim and those that it waits on, directly or not.
  std::vector<Finish> deadlockOf(uint32_t victim) const;

private:
  using Visit = llvm::function_ref<bool(uint32_t)>;

  bool visitOthers(uint32_t thread, Visit visit) const;
  bool visitAwaited(uint32_t thread, const Stance &stance, Visit visit) const;
  const Stance *findStance(uint32_t thread, bool mayRest) const;

  const Configuration &now;
  llvm::ArrayRef<uint32_t> hopeless;
  llvm::SmallVector<bool, 64> stuck;
};

} // namespace parley
