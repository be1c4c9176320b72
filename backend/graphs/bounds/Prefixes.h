// `findOverflow` for listings in which a receive may be ahead of its send.

#pragma once

#include "backend/graphs/Bounds.h"

namespace parley {

std::optional<Overflow> findOverfullPrefix(uint32_t bound, const TraceMap &map, Budget &budget);

} // namespace parley
