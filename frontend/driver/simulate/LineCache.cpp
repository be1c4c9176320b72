#include "frontend/driver/simulate/LineCache.h"

namespace parley {

void LineCache::insert(const Slot &slot) {
  size_t index = hashOf(slot.key, slot.line);
  while (slots[index & (slots.size() - 1)].line.data())
    ++index;
  slots[index & (slots.size() - 1)] = slot;
}

Letter LineCache::add(llvm::StringRef line) {
  // Where each line has a comment with the time, no two are alike.
  constexpr size_t mostLines = size_t(1) << 15;
  constexpr size_t mostBytes = size_t(8) << 20;
  if (count == mostLines || arena.getBytesAllocated() > mostBytes) {
    llvm::fill(slots, Slot());
    count = 0;
    arena.Reset();
  }
  constexpr size_t slotsPerLine = 4;
  if (++count * slotsPerLine > slots.size())
    for (const Slot &slot : std::exchange(slots, std::vector<Slot>(2 * slots.size())))
      if (slot.line.data())
        insert(slot);
  Letter letter = steps.read(line).value_or(epsilon);
  insert({keyOf(line), line.copy(arena), letter});
  return letter;
}

} // namespace parley
