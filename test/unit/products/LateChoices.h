// `local_choice` of a derived graph, by trying every run of every scenario.

#pragma once

#include "test/support/Charts.h"

namespace parley::test {

bool areLateChoicesLocal(const std::set<Scenario> &scenarios, const ChartOptions &options);

} // namespace parley::test
