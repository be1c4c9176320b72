#include "backend/simulate/StateSets.h"

#include "ir/support/Sorted.h"

#include "llvm/ADT/STLExtras.h"

namespace parley::simulate {

StateSets::SetId StateSets::add(std::vector<State> states) {
  sortAndDropRepeats(states);
  auto [id, isNew] = sets.intern(states);
  if (isNew)
    memberCount += states.size();
  return id;
}

StateSets::SetId StateSets::stepSlowly(uint64_t key) {
  auto known = targets.find(key);
  if (known == targets.end()) {
    std::vector<State> after;
    machine.step(sets[key >> 32], Letter(key), after);
    known = targets.try_emplace(key, add(std::move(after))).first;
    isWorthWeighing = true;
  }
  recent[slotOf(key)] = {key, known->second};
  return known->second;
}

size_t StateSets::footprint() const {
  constexpr size_t bytesPerEntry = 48;
  return machine.footprint() + memberCount * sizeof(State) +
         (sets.size() + targets.size()) * bytesPerEntry;
}

bool StateSets::trimIfHeavy(llvm::MutableArrayRef<SetId> roots) {
  constexpr size_t allowance = size_t(32) << 20;
  isWorthWeighing = false;
  if (footprint() < allowance + 2 * footprintAfterTrim)
    return false;

  std::vector<State> members;
  for (SetId root : roots)
    llvm::append_range(members, sets[root]);
  machine.keepOnly(members);
  Interner old = std::exchange(sets, {});
  sets.intern({});
  memberCount = 0;
  targets.clear();
  llvm::fill(recent, Recent());

  llvm::ArrayRef<State> rest = members;
  for (SetId &root : roots) {
    size_t size = old[root].size();
    root = add(rest.take_front(size));
    rest = rest.drop_front(size);
  }
  footprintAfterTrim = footprint();
  return true;
}

} // namespace parley::simulate
