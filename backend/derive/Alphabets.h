// The events that the scenarios of a formula are made of. Each is a move whose target means
// nothing.

#pragma once

#include "backend/checks/Query.h"
#include "ir/automaton/Nfa.h"

namespace parley {

/// Every event that the declarations allow, placed at `loc`. Throws `Undecided` if there are more
/// than `mostDeclaredEvents`.
std::vector<Move> declaredEvents(Loc loc, const Query &query);
constexpr size_t mostDeclaredEvents = 100'000;

/// The events written in a graph, or those that a process of a system could have if any message
/// that is ever sent could come at any time. Throws `Undecided`.
std::vector<Move> eventsOfModel(ObjectId model, const Query &query);

} // namespace parley
