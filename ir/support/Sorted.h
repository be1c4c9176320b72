// Vectors that serve as sets.

#pragma once

#include "llvm/ADT/STLExtras.h"

namespace parley {

template <typename Vector>
void sortAndDropRepeats(Vector &items) {
  llvm::sort(items);
  items.erase(llvm::unique(items), items.end());
}

} // namespace parley
