// The order from top to bottom in which a diagram shows a stretch of events without any choice.

#pragma once

#include "backend/readable/Outline.h"

namespace parley::outline {

/// The arrows and events at the beginning of `statements`.
llvm::ArrayRef<Statement> leadingEvents(llvm::ArrayRef<Statement> statements);
/// In the order of the statements. An arrow gives its send and its receive, as a pair.
std::vector<Occurrence> occurrencesOf(llvm::ArrayRef<Statement> events);

/// For each event of a stretch, the index of its other end, if that is known to be there too.
using Partners = std::vector<std::optional<uint32_t>>;

struct Level {
  /// An index into the stretch.
  uint32_t event;
  /// Whether it is a send whose receive is on this level too.
  bool isArrow;
};

/// Keeps the order of each process, and otherwise that of the text where it can. A message gets two
/// levels only if its partner is unknown, or no arrow can be drawn next. A receive comes above its
/// send only if they lie on a causal cycle, or behind one.
std::vector<Level> assignLevels(llvm::ArrayRef<Occurrence> stretch, const Partners &partners,
                                const Vocabulary &vocabulary);

} // namespace parley::outline
