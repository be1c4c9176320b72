// Two ways to make a minimal automaton smaller still, when it is only there to be read.

#pragma once

#include "ir/automaton/Nfa.h"
#include "ir/support/Budget.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <optional>

namespace parley::outline {

/// Drops words that the automaton also accepts with independent letters in a lower order, by sleep
/// sets (Godefroid, "Partial-Order Methods for the Verification of Concurrent Systems"). The least
/// word of each trace stays. `dfa` is as `minimize` gives it. Gives nothing past `stateLimit`.
std::optional<Nfa> dropReorderings(const Nfa &dfa,
                                   llvm::function_ref<bool(Letter, Letter)> areIndependent,
                                   size_t stateLimit, Budget &budget);

/// Where a state can do all that another can, and more, it gets a silent move to that one in place
/// of the moves they share. This undoes what the subset construction does to `opt` and `loop`.
/// The moves must be sorted. `canShare`, if given, says from where to where such a move may lead.
Nfa shareMoves(const Nfa &nfa, Budget &budget,
               llvm::function_ref<bool(State, State)> canShare = nullptr);

} // namespace parley::outline
