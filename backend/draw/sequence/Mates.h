// Which halves of messages in a chart can be joined by a line.

#pragma once

#include "backend/readable/Outline.h"

#include "llvm/ADT/DenseMap.h"

namespace parley::draw {

/// From each end of a message to the other.
using Mates = llvm::DenseMap<const outline::Statement *, const outline::Statement *>;

/// Joins a send and a receive only if they belong together on every path through them. Messages
/// of different names may overtake one another here, so that a picture shows that fault.
Mates findMates(const outline::Block &block, const Vocabulary &vocabulary);

} // namespace parley::draw
