// `local_choice` of a derived graph, by trying every run of every scenario.

#pragma once

#include "test/support/Charts.h"

namespace parley::test {

/// `bound` is the least that all the scenarios fit in.
bool areLateChoicesLocal(const std::set<Scenario> &scenarios, size_t bound,
                         const ChartOptions &options);

} // namespace parley::test
