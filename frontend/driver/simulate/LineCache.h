// What the lines of a log mean. A log repeats a few lines many times, so each is parsed once and
// then found by its bytes.

#pragma once

#include "backend/simulate/Steps.h"
#include "frontend/driver/simulate/LineReader.h"

#include "llvm/Support/Allocator.h"
#include "llvm/Support/xxhash.h"

#include <array>
#include <cstring>

namespace parley {

class LineCache {
  /// The first bytes of a line, and zeros after its end.
  using Chunk [[gnu::vector_size(16)]] = uint64_t;
  static constexpr size_t chunkCount = 4;
  static constexpr size_t keySize = chunkCount * sizeof(Chunk);
  static_assert(keySize <= LineReader::padding);
  struct Key {
    Chunk chunks[chunkCount];
  };

public:
  using LineId = uint32_t;
  struct Line {
    Key key = {};
    /// With its line feed.
    llvm::StringRef text;
    /// `epsilon` if it has no step.
    Letter letter = epsilon;
  };

  explicit LineCache(simulate::Steps &steps) : steps(steps) {}

  /// `text` is one line from a `LineReader`.
  LineId find(llvm::StringRef text) {
    Key key = keyOf(text);
    for (size_t index = hashOf(key, text);; ++index) {
      LineId id = slots[index & slotMask];
      if (areEqual(lines[id].key, key) && (text.size() <= keySize || lines[id].text == text))
        return id;
      if (id == noLine)
        return add(text);
    }
  }
  const Line &operator[](LineId id) const { return lines[id]; }

  /// In bytes. Where each line has a comment with the time, no two are alike.
  size_t footprint() const { return arena.getBytesAllocated() + lines.size() * sizeof(Line); }
  void clear();

private:
  static constexpr LineId noLine = 0;
  static constexpr size_t fewestSlots = 1024;

  /// It reads past the end, as the processor could not predict a branch on the length.
  static Key keyOf(llvm::StringRef text) {
    static constexpr auto onesThenZeros = [] {
      std::array<uint8_t, 2 * keySize> bytes = {};
      std::fill_n(bytes.begin(), keySize, UINT8_MAX);
      return bytes;
    }();
    const uint8_t *mask = onesThenZeros.data() + keySize - std::min(text.size(), keySize);
    Key key;
#pragma GCC unroll 4
    for (size_t index = 0; index < chunkCount; ++index)
      key.chunks[index] = chunkAt(text.bytes_begin(), index) & chunkAt(mask, index);
    return key;
  }

  static Chunk chunkAt(const uint8_t *bytes, size_t index) {
    Chunk chunk;
    std::memcpy(&chunk, bytes + index * sizeof(Chunk), sizeof(Chunk));
    return chunk;
  }

  /// Comparing the bytes would call `memcmp`.
  static bool areEqual(const Key &one, const Key &other) {
    Chunk differences = {};
#pragma GCC unroll 4
    for (size_t index = 0; index < chunkCount; ++index)
      differences |= one.chunks[index] ^ other.chunks[index];
    return (differences[0] | differences[1]) == 0;
  }

  static size_t hashOf(const Key &key, llvm::StringRef text) {
    if (text.size() > keySize)
      return llvm::xxh3_64bits(text);
    Chunk sum = {};
#pragma GCC unroll 4
    for (Chunk chunk : key.chunks)
      sum = sum * 33 + chunk;
    constexpr uint64_t mixer = 0x9E3779B97F4A7C15;
    uint64_t mixed = (sum[0] ^ sum[0] >> 32) * mixer + sum[1];
    return (mixed ^ mixed >> 32) * mixer >> 32;
  }

  LineId add(llvm::StringRef text);
  void place(LineId id);

  simulate::Steps &steps;
  /// The first is `noLine`, which matches nothing, as every line has a line feed.
  std::vector<Line> lines = std::vector<Line>(1);
  std::vector<LineId> slots = std::vector<LineId>(fewestSlots, noLine);
  size_t slotMask = fewestSlots - 1;
  llvm::BumpPtrAllocator arena;
};

} // namespace parley
