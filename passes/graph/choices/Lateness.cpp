#include "passes/graph/choices/Lateness.h"

namespace parley {

void Lateness::propose(const Occurrence &occurrence, ProcessId process, const Debts &debts) {
  candidate = &occurrence;
  markDebtsBefore(process, debts);
}

bool Lateness::pay(const Debts::Debt &due, ProcessId sender, const Debts &debts) {
  size_t index = &due - debts.all().data();
  if (isBeforeCandidate[index] && late.has(sender))
    return false;
  if (isBeforeCandidate[index])
    markDebtsBefore(sender, debts);
  if (late.has(sender))
    late.merge(due.after);
  isBeforeCandidate.erase(isBeforeCandidate.begin() + index);
  return true;
}

void Lateness::markDebtsBefore(ProcessId process, const Debts &debts) {
  for (auto [debt, isBefore] : llvm::zip_equal(debts.all(), isBeforeCandidate))
    isBefore |= debt.after.has(process);
}

} // namespace parley
