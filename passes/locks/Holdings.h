// Which locks a thread holds, and how many times.

#pragma once

#include "ir/model/Vocabulary.h"
#include "ir/support/Interner.h"

#include "llvm/ADT/SparseBitVector.h"

#include <deque>

namespace parley::locks {

/// A way to hold a lock: alone, or as one of the readers of an `rw lock`.
using Side = uint32_t;
using SideSet = llvm::SparseBitVector<>;

inline Side sideOf(LockId lock, bool shared = false) { return 2 * lock.index + shared; }
inline LockId lockOf(Side side) { return LockId(side / 2); }
inline bool isShared(Side side) { return side % 2 == 1; }
/// Whether one thread's hold keeps another from the other side.
inline bool excludes(Side left, Side right) {
  return lockOf(left) == lockOf(right) && !(isShared(left) && isShared(right));
}
void addBothSides(SideSet &sides, LockId lock);
/// The sides that `side` excludes.
llvm::SmallVector<Side, 2> rivalsOf(Side side);
/// The lock's name in quotes, after "the read side of" if that is meant.
std::string describe(Side side, const Vocabulary &vocabulary);

/// A count for each side. It is negative where a call has released what its caller took.
class Holdings {
public:
  struct Entry {
    Side side;
    int32_t count;
  };

  int32_t operator[](Side side) const;
  void set(Side side, int32_t count);
  void add(Side side, int32_t count) { set(side, (*this)[side] + count); }
  void add(const Holdings &other);
  /// Whether some side that is held excludes `wanted`.
  bool blocks(Side wanted) const;

  /// The counts other than 0, by rising side.
  auto begin() const { return entries.begin(); }
  auto end() const { return entries.end(); }
  bool empty() const { return entries.empty(); }

private:
  llvm::SmallVector<Entry, 2> entries;
};

using HoldingsId = Id<struct HoldingsTag>;

/// Gives equal holdings equal ids. References into it stay valid.
class HoldingsPool {
public:
  static constexpr HoldingsId nothing = HoldingsId(0);

  HoldingsPool() { intern({}); }
  HoldingsId intern(const Holdings &holdings);
  HoldingsId adding(HoldingsId id, Side side, int32_t count);
  const Holdings &operator[](HoldingsId id) const { return values[id.index]; }

private:
  Interner ids;
  std::deque<Holdings> values;
};

} // namespace parley::locks
