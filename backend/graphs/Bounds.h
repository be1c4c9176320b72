// Bounds on the channels of a trace encoding, or of listings.

#pragma once

#include "backend/graphs/bounds/Pump.h"
#include "backend/graphs/bounds/TraceMap.h"
#include "ir/support/Budget.h"

#include <variant>

namespace parley {

/// The least bound within which the path's scenario has a schedule.
uint32_t leastBoundOf(const Path &path, const Vocabulary &vocabulary);

/// The least that does for all scenarios, from 1. With debts, there may be none.
std::variant<uint32_t, Pump> findLeastBound(const TraceMap &map, Budget &budget);

/// An accepting path whose scenario has no schedule within the bound.
std::optional<Path> findScenarioBeyond(uint32_t bound, const TraceMap &map, Budget &budget);

/// The words of `trace` whose scenarios have a schedule within the bound, trimmed.
Nfa restrictToBound(const Nfa &trace, uint32_t bound, const Vocabulary &vocabulary, Budget &budget);

struct Overflow {
  Path path;
  ChannelId channel;
};
/// An accepting path whose scenario has some schedule that passes the bound.
std::optional<Overflow> findOverflow(uint32_t bound, const TraceMap &map, Budget &budget);

} // namespace parley
