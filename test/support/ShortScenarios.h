// The scenarios that an automaton accepts, and whether a scenario can run, by brute force.

#pragma once

#include "ir/automaton/Nfa.h"
#include "test/support/Charts.h"

#include <optional>

namespace parley::test {

/// A scenario of any model: the events of each process that has any.
using Columns = std::map<ProcessId, std::vector<Letter>>;

size_t countEvents(const Scenario &scenario);

/// Those of the accepted words with at most `maxEvents` events.
std::set<Columns> shortColumnsOf(const Nfa &nfa, size_t maxEvents, const Vocabulary &vocabulary);
/// The same, for a model that has `options.declarations()`.
std::set<Scenario> shortScenariosOf(const Nfa &nfa, size_t maxEvents, const Vocabulary &vocabulary,
                                    const ChartOptions &options);

/// The least bound on channels, from 1, within which all the events can happen. Each receive takes
/// the oldest message of its channel, and no message may be left. Nothing if no bound will do.
std::optional<size_t> leastBoundOf(const Scenario &scenario, const ChartOptions &options);

} // namespace parley::test
