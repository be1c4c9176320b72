// Graphs of a product's scenarios (Darondeau, Genest and Hélouët, "Products of Message Sequence
// Charts", theorem 5).

#pragma once

#include "backend/products/graph/WovenSchedules.h"

namespace parley::products {

/// For work that may lead nowhere, and so must not hold up the verdict `unknown`.
constexpr WeavingLimits trialLimits = {.gaps = 8, .states = 200'000};
enum class Effort : bool { Trial, Full };

/// A cooperative graph of scenarios that have a schedule within a bound.
struct Part {
  /// An object with the product's name.
  ObjectId graph;
  /// Whether it has all of them, as it does if the views are tame.
  bool isExact;
};

/// Gives nothing if that takes too many states. With full effort and tame views it never does.
std::optional<Part> partOf(ObjectId product, uint32_t bound, Effort effort, const Query &query);

/// A small graph of some of the scenarios, in which the views hardly interleave.
ObjectId sampleOf(ObjectId product, const Query &query);

/// A schedule of each of a few scenarios that part early, found without the product's graph.
Nfa excerptOf(ObjectId product, const Query &query);

/// Gives the product its graph, or else says why it has none.
std::optional<Outcome> tryToBuild(ObjectId product, const Query &query);

/// The first view that is not tame, or none.
ObjectId findWildView(ObjectId product, const Query &query);

} // namespace parley::products
