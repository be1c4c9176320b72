// `local_choice` of a derived graph. Nobody wrote its choices, and where they stand in the graph
// that was built is an accident of the order of its letters. So they are put as late as they can
// be, which depends on the scenarios alone.

#pragma once

#include "backend/checks/Query.h"
#include "ir/automaton/Nfa.h"

namespace parley {

/// Fails if, after a run of `trace` within the bound, no event is both able and sure to come next
/// on its process, and two processes can move first. More scenarios cannot mend such a failure, so
/// `trace` may have only some of those of the query's graph. See `Residuals` for `gapLimit`.
Outcome decideLateChoices(const Nfa &trace, uint32_t bound, size_t gapLimit, const Query &query);

} // namespace parley
