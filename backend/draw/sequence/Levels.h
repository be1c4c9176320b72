// The order from top to bottom of events that are written one after another.

#pragma once

#include "backend/draw/sequence/Mates.h"

namespace parley::draw {

struct Level {
  const outline::Statement *statement;
  /// Whether it stands for a whole message, with both ends on this level.
  bool isArrow;
};

/// Keeps the order on each process, and puts both ends of a message on one level where it can. A
/// receive comes above its send only if they lie on a causal cycle, or behind one.
std::vector<Level> assignLevels(llvm::ArrayRef<outline::Statement> events, const Mates &mates,
                                const Vocabulary &vocabulary);

} // namespace parley::draw
