// Applies a permutation of one symmetric family to stacks, shared values and messages.

#pragma once

#include "ir/system/Positions.h"
#include "passes/system/symmetry/Symmetric.h"

namespace parley::symmetry {

/// The new index of each member.
using Permutation = llvm::ArrayRef<uint32_t>;

/// What some part of a state says about the members. No permutation changes its hashes, nor does
/// one of a family that is sorted later.
struct Portrait {
  struct Mention {
    uint32_t member;
    /// A hash of where and how it is mentioned.
    uint64_t role;
  };
  /// A hash of all that is about no particular member.
  uint64_t rest = 0;
  std::vector<Mention> mentions;

  void add(uint64_t number) { rest = llvm::hash_combine(rest, number); }
};

class Renaming {
public:
  /// `frames` are those of `symmetric.system`. The families that come before this one in
  /// `symmetric` are sorted later.
  Renaming(const Symmetric &symmetric, FamilyId family, const Frames &frames);

  uint32_t memberCount() const { return frames.vocabulary.families[family].size; }

  ProcessId rename(ProcessId process, Permutation permutation) const;
  void rename(Position &position, Permutation permutation) const;
  void rename(Label &message, Permutation permutation) const;
  void renameShared(Values &shared, Permutation permutation) const;

  void portray(ProcessId process, Portrait &portrait) const;
  void portray(const Stack &stack, Portrait &portrait) const;
  void portray(const Label &message, Portrait &portrait) const;
  void portrayShared(const Values &shared, Portrait &portrait) const;

private:
  /// What the values in some place are.
  struct Sort {
    bool isProcess = false;
    FamilyId indexOf;
  };
  static constexpr Sort processes = {true, FamilyId()};

  Sort sortOf(VariableId variable) const;
  Sort sortOf(SignalId signal, uint32_t field) const;
  std::optional<uint32_t> memberOf(FamilyId among, int32_t value, Sort sort) const;
  int32_t rename(int32_t value, Sort sort, Permutation permutation) const;
  void rename(Values &values, llvm::ArrayRef<VariableId> variables, Permutation permutation) const;
  void rename(Stack &stack, Permutation permutation) const;
  /// Gives the value, or one stand-in for all members of a family. Notes a mention of our own.
  uint64_t anonymize(int32_t value, Sort sort, Portrait &portrait) const;
  void portray(const Values &values, VariableId id, Portrait &portrait) const;

  const Symmetric &symmetric;
  FamilyId family;
  std::vector<FamilyId> sortedLater;
  const Frames &frames;
  std::vector<VariableId> sharedVariables;
};

} // namespace parley::symmetry
