// Finds a family of processes whose members can change places without changing what a system can
// do. Their indexes must then be a scalarset (Ip and Dill, "Better Verification Through Symmetry"):
// they are only copied, compared for equality, and used to pick a member or an array's element.

#pragma once

#include "ir/system/System.h"

#include "llvm/ADT/DenseSet.h"

namespace parley {

struct Symmetric {
  /// A copy without `final`. Code often fills a variable with some index until it has a real one.
  /// Here that filler is the family's size instead, and any use of it but a copy is a run-time
  /// error. So if no such error is reachable, this system has just the runs of the original.
  System system;
  FamilyId family;

  /// Variables and fields whose values are indexes. A value outside the family stands for no
  /// member.
  llvm::DenseSet<VariableId> indexVariables;
  llvm::DenseSet<std::pair<SignalId, uint32_t>> indexFields;
  /// Arrays with an element for each member.
  llvm::DenseSet<VariableId> indexedArrays;
};

/// Takes the largest such family that has at least three members, and that `suits` is true of.
std::optional<Symmetric> findSymmetry(const System &system, const Vocabulary &vocabulary,
                                      llvm::function_ref<bool(const Family &)> suits);

} // namespace parley
