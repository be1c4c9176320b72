// A map whose keys are bit vectors. In an `llvm::DenseMap` a vector of no bits marks an empty slot,
// so a model without events, processes or letters would read a value that was never written.

#pragma once

#include "llvm/ADT/DenseMapInfo.h"

#include <unordered_map>

namespace parley {

struct HashBits {
  template <typename Bits>
  size_t operator()(const Bits &bits) const {
    return llvm::DenseMapInfo<Bits>::getHashValue(bits);
  }
};

template <typename Bits, typename Value>
using BitsMap = std::unordered_map<Bits, Value, HashBits>;

} // namespace parley
