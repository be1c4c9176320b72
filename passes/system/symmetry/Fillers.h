// Replaces the constant indexes that variables are filled with. See `Symmetric::system`.

#pragma once

#include "passes/system/symmetry/IndexFlow.h"
#include "passes/system/symmetry/Symmetric.h"

namespace parley::symmetry {

/// `flow` is that of the last family. Gives false if some use of a filler could not be made a
/// run-time error. The system is then spoilt.
bool replaceFillers(Symmetric &symmetric, const IndexFlow &flow,
                    const llvm::DenseSet<TermId> &ownIndexes, const Vocabulary &vocabulary);

} // namespace parley::symmetry
