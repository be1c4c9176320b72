// The room that the channels of a product need (Darondeau, Genest and Hélouët, "Products of
// Message Sequence Charts", theorem 2).

#pragma once

#include "backend/products/bounds/Crossing.h"

namespace parley::products {

struct Need {
  /// The least bound, unless there is none.
  uint32_t bound = 1;
  /// If the bound is over 1, the best schedule of a scenario that needs it.
  std::optional<Witness> fullest;
  /// Shows that there is no bound.
  std::optional<Crossing> pump;
};

/// Of the scenarios that can be woven from the words of the lockstep.
Need findNeed(const Lockstep &lockstep, const Weave &weave, const Query &query);

} // namespace parley::products
