// Compares a graph or a system with a product, without a graph of that. A scenario is one of the
// product exactly if each view has its own share of it (Darondeau, Genest and Hélouët, "Products of
// Message Sequence Charts", section 5), so the product need not even be bounded.

#pragma once

#include "backend/products/Lockstep.h"
#include "backend/replay/Scenario.h"

namespace parley::products {

/// Whether an event alone tells which views do it. The comparisons need that.
bool hasFixedShares(ObjectId product, const Query &query);

/// For a product with fixed shares: whether the lanes of another's lockstep order all the events
/// that a process has in each share.
bool keepsSharesInOrder(const Lockstep &lockstep, ObjectId product, const Query &query);

/// Whether the run is a schedule of the product, or the beginning of a schedule of each view.
bool hasRun(ObjectId product, const Witness &run, Extent extent, const Query &query);

/// The first argument has its body, and the second is the product.
Outcome decideInclusionInViews(const Query &query);
/// The same, for a product of tame views.
Outcome decideDisjointnessFromViews(const Query &query);

} // namespace parley::products
