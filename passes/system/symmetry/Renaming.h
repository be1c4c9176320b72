// Applies a permutation of a symmetric family to stacks, shared values and messages.

#pragma once

#include "ir/system/Positions.h"
#include "passes/system/symmetry/Symmetric.h"

namespace parley::symmetry {

/// The new index of each member.
using Permutation = llvm::ArrayRef<uint32_t>;

/// What some part of a state says about the members. No permutation changes its hashes.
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
  /// `frames` are those of `symmetric.system`.
  Renaming(const Symmetric &symmetric, const Frames &frames);

  const Family &family;

  ProcessId rename(ProcessId process, Permutation permutation) const;
  void rename(Position &position, Permutation permutation) const;
  void rename(Label &message, Permutation permutation) const;
  void renameShared(Values &shared, Permutation permutation) const;

  void portray(ProcessId process, Portrait &portrait) const;
  void portray(const Stack &stack, Portrait &portrait) const;
  void portray(const Label &message, Portrait &portrait) const;
  void portrayShared(const Values &shared, Portrait &portrait) const;

private:
  /// The value that stands for member 0 in some place; none if the place does not hold members.
  using Origin = std::optional<int32_t>;

  Origin originOf(VariableId variable) const;
  Origin originOf(SignalId signal, uint32_t field) const;
  std::optional<uint32_t> memberOf(int32_t value, Origin origin) const;
  int32_t rename(int32_t value, Origin origin, Permutation permutation) const;
  void rename(Values &values, llvm::ArrayRef<VariableId> variables, Permutation permutation) const;
  void rename(Stack &stack, Permutation permutation) const;
  /// Gives the value, or one stand-in for all members after noting the mention.
  uint64_t anonymize(int32_t value, Origin origin, Portrait &portrait) const;
  void portray(const Values &values, llvm::ArrayRef<VariableId> variables,
               Portrait &portrait) const;

  const Symmetric &symmetric;
  const Frames &frames;
  std::vector<VariableId> sharedVariables;
};

} // namespace parley::symmetry
