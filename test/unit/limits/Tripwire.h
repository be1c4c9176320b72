// Acts at a chosen allocation, which stands for a moment of the work without a clock.

#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <cstdint>

namespace parley::test {

class Tripwire {
public:
  /// Calls `action` inside this thread's `operator new`, once, after that many allocations.
  Tripwire(uint64_t allocations, llvm::function_ref<void()> action);
  ~Tripwire();
  Tripwire(const Tripwire &) = delete;

  bool isTripped() const { return passed > allocations; }
  void noteAllocation();

private:
  uint64_t allocations;
  uint64_t passed = 0;
  llvm::function_ref<void()> action;
};

} // namespace parley::test
