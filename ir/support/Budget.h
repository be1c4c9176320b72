// What a pass or decider may spend. Whoever sets the limits watches them and calls `stop`, so the
// work itself only reads a flag.

#pragma once

#include <atomic>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace parley {

/// Ends work that has found neither a proof nor a witness. The verdict is `unknown`, and `what()`
/// says why. Catch it to add how far the work got, then throw again.
struct Undecided : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A fault in Parley itself, such as a witness that does not replay. It is never a verdict.
struct InternalError : std::logic_error {
  using std::logic_error::logic_error;
};

/// Safe to use from several threads at once.
class Budget {
public:
  enum class Stop : uint8_t { None, Time, Memory, Interrupt };

  constexpr explicit Budget(uint64_t memoryLimit = UINT64_MAX) : memoryLimit(memoryLimit) {}

  /// Throws `Undecided` once the budget is spent. Cheap enough for any inner loop.
  void check() const {
    if (stopped())
      giveUp();
  }
  bool stopped() const { return reason.load(std::memory_order_relaxed) != Stop::None; }
  /// Call before one large allocation, which could pass the limit before anyone notices.
  void reserve(uint64_t bytes);

  /// Counts states for `--stats` and the progress line, and checks the budget.
  void addStates(uint64_t count = 1) {
    stateCount.fetch_add(count, std::memory_order_relaxed);
    check();
  }
  uint64_t states() const { return stateCount.load(std::memory_order_relaxed); }

  void stop(Stop why) { reason = why; }
  void noteMemoryInUse(uint64_t bytes);

private:
  [[noreturn]] void giveUp() const;

  uint64_t memoryLimit;
  std::atomic<uint64_t> memoryInUse = 0;
  std::atomic<Stop> reason = Stop::None;
  // Kept off the cache line of `reason`, which every thread reads all the time.
  alignas(64) std::atomic<uint64_t> stateCount = 0;
};

/// For work that nobody watches.
inline constexpr Budget noBudget;

} // namespace parley
