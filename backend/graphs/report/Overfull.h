// Puts into words that a run passes a bound.

#pragma once

#include "backend/checks/Query.h"

namespace parley {

/// The failure of a check of the query's first argument. `verb` says whether the channel "must" or
/// "can" get so full. The witness is replayed here.
Outcome overfull(Witness witness, uint32_t bound, llvm::StringRef verb, const Query &query);

} // namespace parley
