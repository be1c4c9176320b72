// What is known of a product from its views alone, without a graph of it. Each fact is worked out
// once. All throw `Undecided` if the views share a channel, and all but `weaveOf` if one is unsafe.

#pragma once

#include "backend/products/bounds/Need.h"

namespace parley::products {

/// With every inner product flattened.
const Weave &weaveOf(ObjectId product, const Query &query);

struct Pairing {
  /// An inner product is one view here if that leaves no doubt where flattening it does.
  Weave weave;
  Lockstep lockstep;
};
const Pairing &pairingOf(ObjectId product, const Query &query);

/// The bounds of a product whose lockstep has no doubt are exact: a pump, or the same twice.
struct Bounds {
  /// The product needs this much at least.
  Need need;
  std::optional<uint32_t> atMost;
};
const Bounds &boundsOf(ObjectId product, const Query &query);

/// Gives nothing if that cannot be told.
std::optional<bool> hasScenario(ObjectId product, const Query &query);

/// Adds a warning to an outcome that holds if the product has no scenario.
Outcome warnIfEmpty(Outcome outcome, ObjectId product, const Query &query);

/// For a product whose lockstep has a doubt: the shared actions that cause it.
Outcome blameSharedActions(ObjectId product, const Query &query);

} // namespace parley::products
