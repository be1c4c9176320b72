// Terms and single statements as Parley source.

#pragma once

#include "ir/system/System.h"

namespace parley {

class TermSpeller {
public:
  /// `names` gives each variable its name as source. If it is empty, they keep their own.
  TermSpeller(const System &system, const Vocabulary &vocabulary,
              llvm::ArrayRef<std::string> names = {})
      : system(system), vocabulary(vocabulary), names(names) {}

  std::string spell(TermId term) const { return spell(term, 0); }
  std::string spell(ValueType type, int32_t value) const;
  std::string spell(ValueType type) const;
  std::string nameOf(VariableId variable) const;
  /// `Data(n, true)`, or `Ack` if there are no arguments.
  std::string spellSignal(const Instruction &instruction) const;
  /// `n, true`
  std::string spellArguments(const Instruction &instruction) const;
  /// `seen: bool[3]`
  std::string spellDeclaration(VariableId variable) const;
  /// `shared Table`, or just the lock for its write side.
  std::string spellLock(const Instruction &instruction) const;
  /// A statement without its semicolon or blocks. It must not be a jump, choice, condition, `try`
  /// or `atomic`. `bodyNames` is to bodies what `names` is to variables.
  std::string spellStatement(const Instruction &instruction,
                             llvm::ArrayRef<std::string> bodyNames = {}) const;

  /// Set for `final`, where a variable is written after its process.
  bool qualifies = false;

private:
  /// In parentheses if it binds less tightly than `level`.
  std::string spell(TermId id, int level) const;
  std::string spellPlace(VariableId variable) const;
  /// What an assignment or call says before its value, if anything.
  std::string spellTarget(const Instruction &instruction) const;

  const System &system;
  const Vocabulary &vocabulary;
  llvm::ArrayRef<std::string> names;
};

} // namespace parley
