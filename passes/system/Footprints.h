// Which locks and shared variables a step touches, and which a thread may still touch. Two steps
// whose footprints do not conflict can be swapped.

#pragma once

#include "ir/system/CodeGraph.h"
#include "ir/system/Positions.h"

namespace parley {

/// Each set is folded into 64 bits, so it may seem larger than it is.
struct Footprint {
  uint64_t reads = 0;
  uint64_t writes = 0;
  uint64_t locks = 0;

  static constexpr uint32_t bits = 64;
  /// Of a lock's index or a shared value's slot.
  static uint64_t bitOf(uint32_t index) { return uint64_t(1) << (index % bits); }

  bool empty() const { return (reads | writes | locks) == 0; }
  bool conflictsWith(const Footprint &other) const {
    return ((writes & (other.reads | other.writes)) | (reads & other.writes) |
            (locks & other.locks)) != 0;
  }
  Footprint &operator|=(const Footprint &other) {
    reads |= other.reads;
    writes |= other.writes;
    locks |= other.locks;
    return *this;
  }
  friend bool operator==(const Footprint &, const Footprint &) = default;
};

class Footprints {
public:
  Footprints(const System &system, const Vocabulary &vocabulary);

  /// Of the frame's next instruction.
  Footprint ofStep(const Frame &frame) const;
  /// Of all that the thread, and the threads that it has yet to spawn, may do from here on.
  Footprint ofFuture(const Stack &stack) const;
  /// The shared values that the thread may read before it has replaced them, and those that `final`
  /// names. A value that no thread needs has no say in what happens from then on.
  uint64_t neededBy(const Stack &stack) const;

private:
  llvm::SmallVector<uint32_t> verticesOf(const Stack &stack) const;
  Footprint ofInstruction(const Instruction &instruction) const;
  uint64_t sharedBits(const Term &term) const;
  uint64_t lockBits(const Term &term) const;
  uint64_t readBy(const Instruction &instruction) const;
  uint64_t replacedBy(const Instruction &instruction) const;
  void propagate();
  void findNeeds();

  const System &system;
  const Vocabulary &vocabulary;
  CodeGraph flow;
  /// By vertex.
  std::vector<Footprint> futures;
  std::vector<uint64_t> needs;
  uint64_t neededByFinal = 0;
};

} // namespace parley
