// A view that loops from its start should be in the same state before its first round as after it.
// Otherwise n such views have 2^n states in which nothing differs.

#pragma once

#include "ir/automaton/Nfa.h"

namespace parley::products {

/// The same trimmed automaton, without the silent moves that it must make first.
Nfa withoutLeadIn(Nfa trace);

} // namespace parley::products
