// `implementation(G)`: machines with tags whose scenarios are exactly those of a cooperative graph
// (Genest, Kuske and Muscholl, "A Kleene theorem and model checking algorithms for existentially
// bounded communicating automata", theorem 4.1). The simplest tags that are enough are used.

#pragma once

#include "backend/checks/Query.h"
#include "ir/system/System.h"

namespace parley::implement {

enum class Tier : uint8_t {
  /// No tags.
  Projection,
  /// Tags that carry the choices made.
  Choices,
  /// Tags that compare guesses about neighbouring branches.
  Neighbors,
  /// The construction of General.h, which is always exact.
  General,
};

struct Implemented {
  System system;
  Tier tier;
  /// False if that is not known.
  bool isFreeOfDeadlock = false;
};

/// Implements the query's first argument, with `lowest` or a later tier. Throws `Undecided` if the
/// graph is not cooperative.
Implemented implementGraph(const Query &query, Tier lowest = Tier::Projection);

} // namespace parley::implement
