// Turns work that gives up into the verdict `unknown`.

#pragma once

#include "ir/checks/Outcome.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace parley {

/// Catches `Undecided` and a lack of memory. The outcome keeps the diagnostic of a `Flaw`.
Outcome orUnknown(llvm::function_ref<Outcome()> work);

} // namespace parley
