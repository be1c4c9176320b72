// The machines of an implementation, while their tags are still being worked on.

#pragma once

#include "backend/derive/implement/Tagged.h"
#include "ir/support/Budget.h"
#include "ir/system/System.h"

#include <map>

namespace parley::implement {

struct Design {
  TaggedLetters letters;
  /// Without silent moves. Each word is the process's tagged events, and then an outcome. A run is
  /// complete if one outcome can end the words of all the processes.
  std::map<ProcessId, Nfa> machines;
};

/// The minimal deterministic automaton of each process's tagged events. Gives nothing if one passes
/// `stateLimit` states.
std::optional<Design> project(const TaggedTrace &trace, const Vocabulary &vocabulary,
                              Budget &budget, size_t stateLimit = SIZE_MAX);

/// For each outcome, the states at which a machine can end with it, in rising order.
std::map<uint32_t, std::vector<State>> endsOf(const Nfa &machine, const TaggedLetters &letters);

/// Whether it needs neither tags nor `final`. Its tags must be numbered from 0.
bool isPlain(const Design &design);

/// Writes a tag only where it tells something, and `final` only if there are several outcomes.
System toSystem(const Design &design, Loc loc, const Vocabulary &vocabulary);

} // namespace parley::implement
