// Proves that listings have no bound, from one path.

#pragma once

#include "backend/graphs/bounds/TraceMap.h"

namespace parley {

/// An accepting path whose scenario needs more room the more often some of its cycles are repeated.
struct Pump {
  /// The moves from `begin` up to `end` come back to their first state, and one of them is `send`.
  struct Cycle {
    size_t begin;
    size_t end;
    Move send;
  };
  Path path;
  /// By their ends.
  std::vector<Cycle> cycles;

  /// With enough rounds of each cycle to need more than the bound.
  Path beyond(uint32_t bound) const;
};

/// Finds one in any path that needs far more room than the automaton has states.
std::optional<Pump> findPump(const Path &path, const Vocabulary &vocabulary);

} // namespace parley
