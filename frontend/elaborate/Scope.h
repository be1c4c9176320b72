// Values known at compile time, and the local names that stand for them.

#pragma once

#include "ir/model/Vocabulary.h"

#include "llvm/ADT/StringRef.h"

namespace parley::elaborate {

struct Value {
  enum class Kind : uint8_t { Data, Process, Lock, Resource };
  Kind kind = Kind::Data;
  /// Of data only. Two integers may differ in their ranges.
  Type type;
  /// The datum, or the id of the process, lock or resource.
  int32_t number = 0;

  static Value data(Type type, int32_t number) { return {Kind::Data, type, number}; }
  static Value integer(int32_t number) { return data(Type::range(number, number), number); }
  static Value boolean(bool truth) { return data({}, truth); }
};

/// A parameter or `for` variable. Its scope is the caller's, with the binding at the end.
struct Binding {
  llvm::StringRef name;
  Value value;
  /// Where it is declared, if a survey can meet it.
  Loc loc;
};
using Scope = llvm::SmallVector<Binding, 4>;

inline const Binding *findIn(const Scope &scope, llvm::StringRef name) {
  for (const Binding &binding : llvm::reverse(scope))
    if (binding.name == name)
      return &binding;
  return nullptr;
}

} // namespace parley::elaborate
