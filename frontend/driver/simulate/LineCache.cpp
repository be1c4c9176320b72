#include "frontend/driver/simulate/LineCache.h"

namespace parley {

void LineCache::place(LineId id) {
  size_t index = hashOf(lines[id].key, lines[id].text);
  while (slots[index & slotMask] != noLine)
    ++index;
  slots[index & slotMask] = id;
}

LineCache::LineId LineCache::add(llvm::StringRef text) {
  // So sparse that a line is nearly always in the first slot that is tried.
  constexpr size_t slotsPerLine = 16;
  if (lines.size() * slotsPerLine > slots.size()) {
    slots.assign(2 * slots.size(), noLine);
    slotMask = slots.size() - 1;
    for (LineId id = noLine + 1; id < lines.size(); ++id)
      place(id);
  }
  lines.push_back({keyOf(text), text.copy(arena), steps.read(text).value_or(epsilon)});
  place(lines.size() - 1);
  return lines.size() - 1;
}

void LineCache::clear() {
  lines.resize(1);
  llvm::fill(slots, noLine);
  arena.Reset();
}

} // namespace parley
