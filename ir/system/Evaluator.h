// Gives terms their values at run time.

#pragma once

#include "ir/system/Frames.h"

namespace parley {

/// Throws `Fault`.
class TermEvaluator {
public:
  TermEvaluator(const Frames &frames, llvm::ArrayRef<int32_t> shared)
      : system(frames.system), vocabulary(frames.vocabulary), shared(shared),
        accesses(frames.accesses) {}
  virtual ~TermEvaluator() = default;

  int32_t evaluate(TermId term) const;
  /// Also checks the range of the variable or field called `name`.
  int32_t evaluateFor(ValueType type, llvm::StringRef name, TermId term) const;
  void checkRange(ValueType type, llvm::StringRef name, int32_t value, Loc loc) const;
  /// Of a `Variable` or `Element`.
  uint32_t slotOf(const Term &place) const;

protected:
  virtual llvm::ArrayRef<int32_t> localsOf(BodyId body) const = 0;
  virtual bool isAt(ProcessId, MarkId) const { return false; }

  const System &system;

private:
  uint32_t indexInto(llvm::StringRef name, uint32_t size, TermId index) const;
  int32_t read(const Term &place) const;
  int32_t combine(const Term &term) const;

  const Vocabulary &vocabulary;
  llvm::ArrayRef<int32_t> shared;
  SharedAccesses *accesses;
};

} // namespace parley
