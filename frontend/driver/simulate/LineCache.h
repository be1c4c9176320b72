// What the lines of a log mean. A log repeats a few lines many times, so each is parsed once and
// then found by its bytes.

#pragma once

#include "backend/simulate/Steps.h"

#include "llvm/Support/Allocator.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

#include <bit>
#include <cstring>

namespace parley {

class LineCache {
public:
  explicit LineCache(simulate::Steps &steps) : steps(steps) {}

  /// Gives `epsilon` for a line without a step.
  Letter find(llvm::StringRef line) {
    Key key = keyOf(line);
    for (size_t index = hashOf(key, line);; ++index) {
      const Slot &slot = slots[index & (slots.size() - 1)];
      if (areEqual(slot.key, key) && slot.line.size() == line.size() &&
          (line.size() <= sizeof(Key) || slot.line == line))
        return slot.letter;
      if (!slot.line.data())
        return add(line);
    }
  }

private:
  /// The first bytes of a line, in words that overlap at its end. They are read
  /// without a branch on the length, which the processor could not predict.
  using Key = std::array<uint64_t, 6>;
  struct Slot {
    Key key = {};
    llvm::StringRef line;
    Letter letter = epsilon;
  };

  static Key keyOf(llvm::StringRef line) {
    Key key = {};
    if (line.size() < sizeof(uint64_t)) {
      std::memcpy(key.data(), line.data(), line.size());
      return key;
    }
    size_t last = line.size() - sizeof(uint64_t);
#pragma GCC unroll 6
    for (size_t index = 0; index < key.size(); ++index)
      key[index] = llvm::support::endian::read64le(line.data() + std::min(8 * index, last));
    return key;
  }

  /// Comparing the arrays would call `memcmp`.
  static bool areEqual(const Key &one, const Key &other) {
    uint64_t differences = 0;
#pragma GCC unroll 6
    for (size_t index = 0; index < one.size(); ++index)
      differences |= one[index] ^ other[index];
    return differences == 0;
  }

  static size_t hashOf(const Key &key, llvm::StringRef line) {
    if (line.size() > sizeof(Key))
      return llvm::xxh3_64bits(line);
    uint64_t sum = 0;
#pragma GCC unroll 6
    for (uint64_t word : key)
      sum = std::rotl(sum, 11) + word;
    constexpr uint64_t mixer = 0x9E3779B97F4A7C15;
    return (sum ^ sum >> 32) * mixer >> 40;
  }

  Letter add(llvm::StringRef line);
  void insert(const Slot &slot);

  simulate::Steps &steps;
  std::vector<Slot> slots = std::vector<Slot>(256);
  size_t count = 0;
  llvm::BumpPtrAllocator arena;
};

} // namespace parley
