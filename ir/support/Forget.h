// For work that has no end, and so must not let an interner grow for ever.

#pragma once

#include "ir/support/Interner.h"

namespace parley {

/// Drops all sequences but those numbered `ids`, which get new numbers.
inline void forgetAllBut(llvm::MutableArrayRef<uint32_t> ids, Interner &interner) {
  Interner old = std::exchange(interner, {});
  for (uint32_t &id : ids)
    id = interner.intern(old[id]).id;
}

} // namespace parley
