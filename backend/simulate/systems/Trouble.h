// Says why a run of a system has gone wrong, in the words that its witness would have.

#pragma once

#include "backend/replay/SystemRun.h"

namespace parley::simulate {

/// The run's configuration has a fault.
Diagnostic explainRuntimeError(plain::SystemRun &run);
/// No thread can move in the run's configuration, and it is not complete.
Diagnostic explainStandstill(plain::SystemRun &run);

} // namespace parley::simulate
