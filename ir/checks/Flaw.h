// How a pass or decider says that the model itself is at fault.

#pragma once

#include "ir/diagnostics/Diagnostic.h"
#include "ir/support/Budget.h"

namespace parley {

/// Ends work on an object that has no meaning. The verdict is `unknown`, and the diagnostic is
/// reported with it.
struct Flaw : Undecided {
  explicit Flaw(Diagnostic diagnostic)
      : Undecided(diagnostic.message), diagnostic(std::move(diagnostic)) {}
  Diagnostic diagnostic;
};

} // namespace parley
