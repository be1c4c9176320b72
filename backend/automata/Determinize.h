// The subset construction (Rabin and Scott, "Finite Automata and Their Decision Problems").

#pragma once

#include "ir/automaton/Nfa.h"
#include "ir/support/Budget.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <optional>

namespace parley {

/// The result has no silent move and no state for the empty set. Its moves are sorted, and each
/// has the location of one that it comes from. States are numbered breadth first.
Nfa determinize(Nfa nfa, Budget &budget);
/// Gives nothing once there are more than `stateLimit` states.
std::optional<Nfa> determinizeWithin(size_t stateLimit, Nfa nfa, Budget &budget);
/// Asks for each subset, with the states so far and the moves of its members, whether to go on.
std::optional<Nfa> determinizeWhile(llvm::function_ref<bool(size_t states, size_t moves)> goesOn,
                                    Nfa nfa, Budget &budget);

/// Accepts the other words over the letters 0 to `letterCount - 1`. `dfa` is as `determinize`
/// gives it, and so is the result, in which every state has a move on every letter.
Nfa complement(const Nfa &dfa, size_t letterCount, Budget &budget);

} // namespace parley
