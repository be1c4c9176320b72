// Finds the families of processes whose members can change places without changing what a system
// can do. The indexes of each must then be a scalarset (Ip and Dill, "Better Verification Through
// Symmetry"): they are only copied, compared for equality, and used to pick a member or an array's
// element.

#pragma once

#include "ir/system/System.h"

#include "llvm/ADT/DenseMap.h"

namespace parley {

struct Symmetric {
  /// A copy without `final`. Code often fills a variable with some index until it has a real one.
  /// Here that filler is the family's size instead, and any use of it but a copy is a run-time
  /// error. So if no such error is reachable, this system has just the runs of the original.
  System system;
  /// Largest first. The members of each change places whatever those of the others do.
  std::vector<FamilyId> families;

  /// Variables and fields whose values are indexes of one of these. A value outside the family
  /// stands for no member.
  llvm::DenseMap<VariableId, FamilyId> indexVariables;
  llvm::DenseMap<std::pair<SignalId, uint32_t>, FamilyId> indexFields;
  /// Arrays with an element for each member.
  llvm::DenseMap<VariableId, FamilyId> indexedArrays;
};

/// Takes the largest such families that have at least three members, and that `suits` is true of.
/// Each one adds to the cost of every state, so their number is limited.
std::optional<Symmetric> findSymmetry(const System &system, const Vocabulary &vocabulary,
                                      llvm::function_ref<bool(const Family &)> suits,
                                      size_t mostFamilies = 4);

} // namespace parley
