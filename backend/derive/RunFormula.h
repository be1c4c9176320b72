// From machines to an existential formula (Bollig and Leucker, "Message-Passing Automata Are
// Expressively Equivalent to EMSO Logic"). Its sets spell, for each event, the state that it leaves
// its process in and the tag of its message.

#pragma once

#include "backend/derive/SystemAutomata.h"
#include "ir/logic/Formula.h"

namespace parley {

/// True of exactly the scenarios of the machines. With a bound, it is true of those that have a
/// schedule within it, and has no `->`. The query's first argument is the system.
Formula describeRuns(const SystemAutomata &automata, std::optional<uint32_t> bound,
                     const Query &query);

} // namespace parley
