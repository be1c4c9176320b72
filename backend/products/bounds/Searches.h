// The two searches for a word on which given links can be marked. `links` is as `Marker` takes it.

#pragma once

#include "backend/products/bounds/Crossing.h"

namespace parley::products {

/// Each room link has at least the load, which is 2 or more (Darondeau, Genest and Hélouët,
/// "Products of Message Sequence Charts", proposition 5).
std::optional<Crossing> findCrossing(llvm::ArrayRef<Link> links, uint32_t load,
                                     const Lockstep &lockstep, Budget &budget);

/// Each room link has a loop that adds to its load. There is such a crossing if there is one for
/// every load; this takes the place of the bound in the paper's proposition 4.
std::optional<Crossing> findPump(llvm::ArrayRef<Link> links, const Lockstep &lockstep,
                                 Budget &budget);

} // namespace parley::products
