// Finds the choices after which more than one process can move first.

#pragma once

#include "ir/support/Budget.h"
#include "passes/graph/Liveness.h"

#include <array>

namespace parley {

struct NonLocalChoice {
  NodeId node;
  /// Two causally first events, of different processes.
  std::array<Occurrence, 2> firsts;
};

/// Gives at most `limit`, and one for each place in the text and chain of references to it.
std::vector<NonLocalChoice> findNonLocalChoices(const Liveness &liveness,
                                                const Vocabulary &vocabulary, Budget &budget,
                                                size_t limit);

/// False too where a dead end leaves that undecided.
bool areChoicesSurelyLocal(const Liveness &liveness, const Vocabulary &vocabulary, Budget &budget);

} // namespace parley
