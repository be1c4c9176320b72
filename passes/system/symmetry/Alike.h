// Whether the members of a family have the same code.

#pragma once

#include "ir/system/System.h"

#include "llvm/ADT/DenseSet.h"

namespace parley::symmetry {

/// A member's index is folded into its code. If the bodies differ only in constants that are their
/// own index, gives those constants.
std::optional<llvm::DenseSet<TermId>> findOwnIndexes(const System &system, const Family &family);

} // namespace parley::symmetry
