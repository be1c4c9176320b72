// Follows what is late after a choice, that is, causally after an onward send or action, until one
// process has such an event without being late.

#pragma once

#include "passes/graph/unfold/Debts.h"

namespace parley {

struct Lateness {
  Knowledge late;
  /// That event. It is first unless a late send pays a debt that comes before it.
  const Occurrence *candidate = nullptr;
  /// By debt, oldest first: whether it comes before the candidate.
  llvm::SmallVector<bool, 4> isBeforeCandidate;

  bool isConfirmed() const { return candidate && !llvm::is_contained(isBeforeCandidate, true); }
  void propose(const Occurrence &occurrence, ProcessId process, const Debts &debts);
  /// `due` is one of `debts`. Gives false if the candidate turns out to be late.
  bool pay(const Debts::Debt &due, ProcessId sender, const Debts &debts);

private:
  void markDebtsBefore(ProcessId process, const Debts &debts);
};

} // namespace parley
