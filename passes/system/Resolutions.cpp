#include "passes/system/Resolutions.h"

namespace parley {

SharedCodes::SharedCodes(const System &system) : slots(system.sharedSize) {
  for (const Variable &variable : system.variables) {
    if (!variable.isShared())
      continue;
    uint32_t low = variable.type.data.low;
    std::fill_n(slots.begin() + variable.slot, variable.length,
                Slot{low, variable.initial - low, variable.type.data.high - low});
  }
}

Resolutions::Tree Resolutions::addTree() {
  nodes.emplace_back();
  return nodes.size() - 1;
}

const LocalMove &Resolutions::add(Tree tree, llvm::ArrayRef<SharedValue> reads, SharedWrites writes,
                                  LocalMove move) {
  uint32_t id = tree;
  for (auto [slot, code] : reads) {
    nodes[id].slot = slot;
    auto [child, isNew] = children.try_emplace(keyOf(id, code), nodes.size());
    if (isNew)
      nodes.emplace_back();
    id = child->second;
  }
  Leaf &leaf = leaves.emplace_back(Leaf{move, std::move(writes)});
  leaf.move.writes = &leaf.writes;
  nodes[id].move = &leaf.move;
  return leaf.move;
}

} // namespace parley
