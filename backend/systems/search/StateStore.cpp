#include "backend/systems/search/StateStore.h"

namespace parley {

StateStore::StateStore(size_t width, Budget &budget) : width(width), budget(budget) {
  slots.ensure(sizeof(Slot) << slotBits);
}

inline uint32_t StateStore::hash(const Packed *state) const {
  constexpr uint64_t goldenRatio = 0x9e3779b97f4a7c15;
  uint64_t mixed = 0;
  for (size_t index = 0; index < width; ++index) {
    mixed = (mixed ^ state[index]) * goldenRatio;
    mixed ^= mixed >> 32;
  }
  return (mixed * goldenRatio) >> 32;
}

void StateStore::hashAll(Candidates &candidates) const {
  size_t known = candidates.hashes.size();
  size_t all = candidates.words.size() / width;
  candidates.ids.resize(all, noState);
  candidates.hashes.resize(all);
  for (size_t index = known; index < all; ++index)
    candidates.hashes[index] = hash(&candidates.words[index * width]);
}

/// A lookup misses the cache twice, for the slot and for the state, so each is asked for ahead.
inline void StateStore::prefetch(const Candidates &candidates, size_t index) const {
  constexpr size_t lead = 12;
  if (index + 2 * lead >= candidates.ids.size())
    return;
  if (candidates.ids[index + 2 * lead] == noState)
    __builtin_prefetch(slots.as<Slot>() + home(candidates.hashes[index + 2 * lead]));
  if (candidates.ids[index + lead] != noState)
    return;
  Slot slot = slots.as<Slot>()[home(candidates.hashes[index + lead])];
  if (slot != 0)
    __builtin_prefetch((*this)[uint32_t(slot) - 1]);
}

/// The state's slot, or the empty one where it belongs.
inline StateStore::Slot &StateStore::probe(const Packed *state, uint32_t hash) const {
  size_t mask = (size_t(1) << slotBits) - 1;
  for (size_t index = home(hash);; index = (index + 1) & mask) {
    Slot &slot = slots.as<Slot>()[index];
    if (slot == 0)
      return slot;
    if (slot >> 32 != hash)
      continue;
    const Packed *stored = (*this)[uint32_t(slot) - 1];
    Packed difference = 0;
    for (size_t word = 0; word < width; ++word)
      difference |= stored[word] ^ state[word];
    if (difference == 0)
      return slot;
  }
}

void StateStore::find(Candidates &candidates) const {
  hashAll(candidates);
  for (size_t index = 0; index < candidates.ids.size(); ++index) {
    prefetch(candidates, index);
    candidates.ids[index] =
        uint32_t(probe(&candidates.words[index * width], candidates.hashes[index])) - 1;
  }
}

void StateStore::add(Candidates &candidates) {
  hashAll(candidates);
  makeRoom(llvm::count(candidates.ids, noState));
  for (size_t index = 0; index < candidates.ids.size(); ++index) {
    prefetch(candidates, index);
    if (candidates.ids[index] != noState)
      continue;
    const Packed *state = &candidates.words[index * width];
    Slot &slot = probe(state, candidates.hashes[index]);
    if (slot == 0) {
      std::copy_n(state, width, states.as<Packed>() + count * width);
      slot = Slot(candidates.hashes[index]) << 32 | ++count;
    }
    candidates.ids[index] = uint32_t(slot) - 1;
  }
}

void StateStore::place(Slot slot) {
  size_t mask = (size_t(1) << slotBits) - 1;
  size_t index = home(slot >> 32);
  while (slots.as<Slot>()[index] != 0)
    index = (index + 1) & mask;
  slots.as<Slot>()[index] = slot;
}

void StateStore::makeRoom(size_t more) {
  constexpr size_t mostStates = size_t(3) << 30;
  if (count + more > mostStates)
    throw Undecided("there are more states than one search can number");
  states.ensure((count + more) * width * sizeof(Packed));
  size_t oldSlots = size_t(1) << slotBits;
  unsigned bits = slotBits;
  while ((count + more) * 4 > size_t(3) << bits)
    ++bits;
  if (bits == slotBits)
    return;

  budget.reserve(sizeof(Slot) << bits);
  Pages grown;
  grown.ensure(sizeof(Slot) << bits);
  std::swap(slots, grown);
  slotBits = bits;
  // Slots are in the order of their hashes, so this walks through both tables once.
  for (Slot slot : llvm::ArrayRef(grown.as<Slot>(), oldSlots))
    if (slot != 0)
      place(slot);
}

void StateStore::repack(const Layout &from, const Layout &to) {
  budget.reserve(count * (to.words() - width) * sizeof(Packed));
  states.ensure(count * to.words() * sizeof(Packed));
  std::vector<Layout::Run> runs = to.runsFrom(from);
  std::vector<Packed> converted(to.words());
  // Backwards, as a state can only move up.
  for (StateId id = count; id-- > 0;) {
    budget.check();
    llvm::fill(converted, 0);
    Layout::convert(runs, (*this)[id], converted.data());
    llvm::copy(converted, states.as<Packed>() + id * to.words());
  }
  width = to.words();
  std::fill_n(slots.as<Slot>(), size_t(1) << slotBits, 0);
  for (StateId id = 0; id < count; ++id)
    place(Slot(hash((*this)[id])) << 32 | (id + 1));
}

} // namespace parley
