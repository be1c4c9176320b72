// Random `par`s in which a branch loops while it waits for the other.

#pragma once

#include "test/support/Charts.h"

namespace parley::test {

ChartOptions tangledLoopOptions(Random &random);
/// It is often unsafe, or not tangled after all.
Chart randomTangledLoop(Random &random, const ChartOptions &overall);
/// Draws until one is safe and tangled.
Chart safeTangledLoop(Random &random, const ChartOptions &options);

} // namespace parley::test
