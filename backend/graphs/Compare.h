// Compares a regular set of schedules with a graph (Genest, Kuske and Muscholl, proposition 3.7).
// `schedules` is an automaton over event indexes whose words are complete schedules. The searches
// always end for a cooperative graph; for another they may throw `Undecided`. The run that they
// give has been replayed against the graph.

#pragma once

#include "backend/automata/Basics.h"
#include "backend/checks/Query.h"

namespace parley {

/// A word of `schedules` whose scenario the graph lacks.
std::optional<Witness> findOutside(const Nfa &schedules, ObjectId graph, const Query &query);
/// The same, as a path. A word may list a scenario in any order that keeps each process's.
std::optional<Path> findPathOutside(const Nfa &scenarios, ObjectId graph, const Query &query);

/// A word of `schedules` whose scenario the graph has.
std::optional<Witness> findInside(const Nfa &schedules, ObjectId graph, const Query &query);
/// The same for words that may list a scenario in any order that keeps each process's.
std::optional<Witness> findListingInside(const Nfa &listings, ObjectId graph, const Query &query);

/// A word of `runs`, which need not be complete, that begins no schedule of a scenario.
std::optional<Witness> findNonPrefix(const Nfa &runs, ObjectId graph, const Query &query);

/// `findPathOutside` against the trace of a cooperative graph, over any vocabulary.
std::optional<Path> findPathOutsideCooperative(const Nfa &scenarios, const Nfa &trace,
                                               const Vocabulary &vocabulary, Budget &budget);

/// These two search against any trimmed automaton of schedules, which is not taken to be
/// cooperative.
std::optional<Witness> findOutside(const Nfa &schedules, const Nfa &trace, const Query &query);
std::optional<Witness> findInside(const Nfa &schedules, const Nfa &trace, const Query &query);

} // namespace parley
