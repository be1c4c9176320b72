// The scenarios of a system as a cooperative graph (Genest, Kuske and Muscholl, theorem 4.1).

#pragma once

#include "backend/checks/Query.h"
#include "backend/derive/ScheduleSpace.h"
#include "backend/derive/SystemAutomata.h"

namespace parley {

/// The trace of a small cooperative graph of the space's scenarios, which are those of `model`
/// within the bound. The automata have them all, and may have others.
Nfa cooperativeTraceOf(ScheduleSpace &space, const SystemAutomata &automata, uint32_t bound,
                       ObjectId model, const Query &query);

/// The trace of a cooperative graph of the scenarios that have a schedule within the bound, or of
/// all. Where more than messages orders the events there may be none. Throws `Undecided` if none is
/// found.
Nfa cooperativeTraceOf(ObjectId system, std::optional<uint32_t> bound, const Query &query);

/// Adds the graph of a trace to the module, under the name of `model`, so that checks can take it.
ObjectId addGraphOfTrace(const Nfa &trace, ObjectId model, const Query &query);

} // namespace parley
