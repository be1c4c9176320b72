// From the bounded schedules of some scenarios to a cooperative graph of them (Genest, Kuske and
// Muscholl, "A Kleene theorem and model checking algorithms for existentially bounded communicating
// automata", proposition 4.3).
//
// Of each scenario only the lexicographically least schedule is kept. Two events may be swapped if
// they are on different processes and both can happen, so a receive stays before the send that it
// makes room for. Every loop of such words is connected (Ochmanski, "Regular Behaviour of
// Concurrent Systems"). They are found with sleep sets (Godefroid, "Partial-Order Methods for the
// Verification of Concurrent Systems").

#pragma once

#include "backend/derive/ScheduleSpace.h"
#include "ir/support/Budget.h"

namespace parley {

/// The minimal deterministic automaton of one schedule for each scenario. `graphOfTrace` reads it
/// as a cooperative graph.
Nfa normalSchedules(ScheduleSpace &space, const Vocabulary &vocabulary, Budget &budget);
/// Gives nothing if the search passes `stateLimit` states.
std::optional<Nfa> normalSchedules(ScheduleSpace &space, size_t stateLimit,
                                   const Vocabulary &vocabulary, Budget &budget);

/// The same for just the scenarios in which each message can be received at once, with such a
/// schedule of each. Gives nothing if the search passes `stateLimit` states.
std::optional<Nfa> synchronousSchedules(ScheduleSpace &space, size_t stateLimit,
                                        const Vocabulary &vocabulary, Budget &budget);

/// The minimal deterministic automaton of all the schedules.
Nfa allSchedules(ScheduleSpace &space, const Vocabulary &vocabulary, Budget &budget);

} // namespace parley
