// Checks on a model with lanes (see `Beat`). Each of its words stands for many scenarios: all that
// keep the order of each lane and of each message. None of those is ever written out.
//
// In both, `trace` is `schedules.nfa` over event indexes. It has a word, and keeps `query.within`.

#pragma once

#include "backend/checks/Query.h"
#include "backend/logic/Schedules.h"

namespace parley::logic {

/// `never`. Gives nothing only for a pattern that repeats more than one class. The caller must
/// replay a witness against the model.
std::optional<Outcome> decideNeverOnLanes(const Schedules &schedules, const Nfa &trace,
                                          const Query &query);

/// `satisfies`. Gives `holds` if the order of the lanes and messages is enough to show it, and
/// otherwise nothing.
std::optional<Outcome> proveFormulaOnLanes(const Schedules &schedules, const Nfa &trace,
                                           const Query &query);

} // namespace parley::logic
