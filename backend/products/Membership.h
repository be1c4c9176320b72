// Compares a graph or a system with a product, without a graph of that. A scenario is one of the
// product exactly if each view has its own share of it (Darondeau, Genest and Hélouët, "Products of
// Message Sequence Charts", section 5), so the product need not even be bounded.

#pragma once

#include "backend/checks/Query.h"

namespace parley::products {

/// Whether an event alone tells which views do it. The comparisons need that.
bool hasFixedShares(ObjectId product, const Query &query);

/// The first argument has its body, and the second is the product.
Outcome decideInclusionInViews(const Query &query);
/// The same, for a product of tame views.
Outcome decideDisjointnessFromViews(const Query &query);

} // namespace parley::products
