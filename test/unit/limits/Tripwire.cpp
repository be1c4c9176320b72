#include "Tripwire.h"

#include <cstdlib>
#include <new>

namespace parley::test {
namespace {

thread_local Tripwire *armed = nullptr;

} // namespace

Tripwire::Tripwire(uint64_t allocations, llvm::function_ref<void()> action)
    : allocations(allocations), action(action) {
  armed = this;
}

Tripwire::~Tripwire() { armed = nullptr; }

void Tripwire::noteAllocation() {
  if (passed++ == allocations)
    action();
}

} // namespace parley::test

// None is inlined, or the compiler would take `free` for a mismatch with `new`.

[[gnu::noinline]] void *operator new(size_t size, const std::nothrow_t &) noexcept {
  return std::malloc(size);
}

[[gnu::noinline]] void *operator new(size_t size) {
  if (parley::test::armed)
    parley::test::armed->noteAllocation();
  if (void *memory = std::malloc(size))
    return memory;
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void *memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void *memory, size_t) noexcept { std::free(memory); }
