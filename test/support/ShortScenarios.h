// The scenarios that an automaton over the events of random charts accepts, by brute force.

#pragma once

#include "ir/automaton/Nfa.h"
#include "test/support/Charts.h"

namespace parley::test {

size_t countEvents(const Scenario &scenario);

/// Those of the accepted words with at most `maxEvents` events.
std::set<Scenario> shortScenariosOf(const Nfa &nfa, size_t maxEvents, const Vocabulary &vocabulary,
                                    const ChartOptions &options);

} // namespace parley::test
