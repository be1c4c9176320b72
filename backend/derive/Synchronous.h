// A proof that a system's messages need never cross, from two processes at a time.
//
// A scenario can be drawn with whole arrows unless its messages form a cycle, each before the next
// on some process. If the pairs of processes that talk form no cycle, such a cycle must go out and
// back between two of them, and there two messages cross or overtake.

#pragma once

#include "backend/derive/SystemAutomata.h"

namespace parley {

/// True only if every scenario that has a schedule within the bound has one in which each message
/// is received at once. Gives up on a pair of processes with more than `stateLimit` states.
bool isSynchronous(const SystemAutomata &automata, uint32_t bound, size_t stateLimit,
                   const Query &query);

} // namespace parley
