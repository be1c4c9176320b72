#include "backend/checks/OrUnknown.h"

#include "ir/checks/Flaw.h"

#include <new>

namespace parley {

Outcome orUnknown(llvm::function_ref<Outcome()> work) {
  try {
    return work();
  } catch (const Flaw &flaw) {
    Outcome outcome = Outcome::unknown(flaw.what());
    outcome.diagnostics.push_back(flaw.diagnostic);
    return outcome;
  } catch (const Undecided &undecided) {
    return Outcome::unknown(undecided.what());
  } catch (const std::bad_alloc &) {
    return Outcome::unknown("the machine ran out of memory");
  }
}

} // namespace parley
