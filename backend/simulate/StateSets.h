// The sets of states that a run may have led to, and a cache of the steps between them.

#pragma once

#include "ir/automaton/Nfa.h"
#include "ir/support/Interner.h"

namespace parley::simulate {

/// A nondeterministic automaton whose states are made on demand.
class Machine {
public:
  virtual ~Machine() = default;

  /// Appends the states after the step, perhaps with repeats.
  virtual void step(llvm::ArrayRef<State> states, Letter letter, std::vector<State> &out) = 0;
  /// About how many bytes the states made so far take.
  virtual size_t footprint() const { return 0; }
  /// May forget all other states, and give these new numbers.
  virtual void keepOnly(llvm::MutableArrayRef<State> /*states*/) {}
};

class StateSets {
public:
  using SetId = uint32_t;
  static constexpr SetId empty = 0;

  explicit StateSets(Machine &machine) : machine(machine) { sets.intern({}); }

  SetId add(std::vector<State> states);
  /// In rising order.
  llvm::ArrayRef<State> operator[](SetId set) const { return sets[set]; }
  size_t size() const { return sets.size(); }

  SetId step(SetId set, Letter letter) {
    uint64_t key = uint64_t(set) << 32 | letter;
    const Recent &slot = recent[slotOf(key)];
    return slot.key == key ? slot.target : stepSlowly(key);
  }

  /// If much has been made, forgets all sets but `roots`, which get new ids, and gives true.
  bool trim(llvm::MutableArrayRef<SetId> roots) { return isWorthWeighing && trimIfHeavy(roots); }

private:
  struct Recent {
    uint64_t key = UINT64_MAX;
    SetId target = empty;
  };
  static constexpr unsigned slotBits = 12;
  static size_t slotOf(uint64_t key) { return key * 0x9E3779B97F4A7C15 >> (64 - slotBits); }

  SetId stepSlowly(uint64_t key);
  size_t footprint() const;
  bool trimIfHeavy(llvm::MutableArrayRef<SetId> roots);

  Machine &machine;
  Interner sets;
  size_t memberCount = 0;
  llvm::DenseMap<uint64_t, SetId> targets;
  /// Some of `targets`, where they are found without probing.
  std::vector<Recent> recent = std::vector<Recent>(size_t(1) << slotBits);
  bool isWorthWeighing = false;
  size_t footprintAfterTrim = 0;
};

} // namespace parley::simulate
