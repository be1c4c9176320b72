// Finds where code breaks contextual locking (Lammich, Müller-Olm, Seidl and Wenner, "Contextual
// Locking for Dynamic Pushdown Networks", section 2): a call must not release a lock of its
// caller's, and must release its own before it returns.

#pragma once

#include "passes/locks/LockFacts.h"

namespace parley::locks {

struct Breach {
  /// A `Release` of the caller's lock, or a `Return` that keeps one.
  SpotId spot;
  Side side;
};

/// In the order of the text. Each is in a routine that some thread calls, and is reached by the
/// thread's own code; the other threads may yet prevent it.
std::vector<Breach> findBreaches(const Flow &flow, const LockFacts &facts);

/// "'grab' returns holding 'Log'"
std::string describeBreach(const std::string &procedure, bool isRelease, const std::string &lock);

} // namespace parley::locks
