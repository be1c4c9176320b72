#include "passes/locks/Holdings.h"

#include "ir/support/Text.h"

namespace parley::locks {

void addBothSides(SideSet &sides, LockId lock) {
  sides.set(sideOf(lock));
  sides.set(sideOf(lock, true));
}

llvm::SmallVector<Side, 2> rivalsOf(Side side) {
  if (isShared(side))
    return {sideOf(lockOf(side))};
  return {side, sideOf(lockOf(side), true)};
}

std::string describe(Side side, const Vocabulary &vocabulary) {
  return (isShared(side) ? "the read side of " : "") + quote(vocabulary.spell(lockOf(side)));
}

int32_t Holdings::operator[](Side side) const {
  const auto *entry = llvm::partition_point(entries, [&](Entry it) { return it.side < side; });
  return entry != entries.end() && entry->side == side ? entry->count : 0;
}

void Holdings::set(Side side, int32_t count) {
  auto *entry = llvm::partition_point(entries, [&](Entry it) { return it.side < side; });
  if (entry != entries.end() && entry->side == side)
    entry = entries.erase(entry);
  if (count != 0)
    entries.insert(entry, {side, count});
}

void Holdings::add(const Holdings &other) {
  for (auto [side, count] : other)
    add(side, count);
}

bool Holdings::blocks(Side wanted) const {
  return llvm::any_of(rivalsOf(wanted), [&](Side rival) { return (*this)[rival] > 0; });
}

HoldingsId HoldingsPool::intern(const Holdings &holdings) {
  llvm::SmallVector<uint32_t, 8> words;
  for (auto [side, count] : holdings)
    words.append({side, uint32_t(count)});
  auto [id, isNew] = ids.intern(words);
  if (isNew)
    values.push_back(holdings);
  return HoldingsId(id);
}

HoldingsId HoldingsPool::adding(HoldingsId id, Side side, int32_t count) {
  Holdings changed = (*this)[id];
  changed.add(side, count);
  return intern(changed);
}

} // namespace parley::locks
