// What the steps that touch shared variables have turned out to be. Each step has a tree that asks
// for the values which it reads, one by one, so it is worked out once for all the states that agree
// on those.

#pragma once

#include "passes/system/Tables.h"

#include <deque>

namespace parley {

/// Shared values as the small numbers that a packed state keeps. 0 stands for the initial value.
class SharedCodes {
public:
  explicit SharedCodes(const System &system);

  size_t size() const { return slots.size(); }
  uint32_t encode(uint32_t slot, int32_t value) const {
    return (uint32_t(value) - slots[slot].low) ^ slots[slot].initial;
  }
  int32_t decode(uint32_t slot, uint32_t code) const {
    return int32_t((code ^ slots[slot].initial) + slots[slot].low);
  }
  /// No code of the slot has more bits than this.
  uint32_t span(uint32_t slot) const { return slots[slot].span; }

private:
  struct Slot {
    uint32_t low;
    /// These two count from `low`.
    uint32_t initial;
    uint32_t span;
  };
  std::vector<Slot> slots;
};

class Resolutions {
public:
  using Tree = uint32_t;

  Tree addTree();
  /// Null if the tree has no answer for these values yet. `codeOf` takes a slot.
  template <class CodeOf>
  const LocalMove *find(Tree tree, CodeOf codeOf) const {
    const Node *node = &nodes[tree];
    for (uint32_t id = tree; node->slot != noSlot; node = &nodes[id]) {
      id = children.lookup(keyOf(id, codeOf(node->slot)));
      if (id == 0)
        return nullptr;
    }
    return node->move;
  }
  /// `reads` are in the order in which the step made them. The result stays valid.
  const LocalMove &add(Tree tree, llvm::ArrayRef<SharedValue> reads, SharedWrites writes,
                       LocalMove move);

private:
  static constexpr uint32_t noSlot = UINT32_MAX;
  struct Node {
    /// The one to ask for next, unless this is a leaf.
    uint32_t slot = noSlot;
    const LocalMove *move = nullptr;
  };
  struct Leaf {
    LocalMove move;
    SharedWrites writes;
  };

  static uint64_t keyOf(uint32_t node, uint32_t code) { return uint64_t(node) << 32 | code; }

  std::vector<Node> nodes;
  /// Node 0 is a root, and so nobody's child.
  llvm::DenseMap<uint64_t, uint32_t> children;
  std::deque<Leaf> leaves;
};

} // namespace parley
