// Checks of products that need no graph of the whole product, which may be large or not exist.

#pragma once

#include "backend/checks/Query.h"

namespace parley::products {

/// `query` has the check's arguments, and all but the products have their bodies. Gives nothing if
/// the check is to run on the products' graphs, as on any others.
std::optional<Outcome> decideFromViews(const Application &check, const Query &query);

/// The same for a check about each scenario, of products that have no graph. It runs on the graphs
/// of their bounded parts, and keeps the verdicts that carry over.
std::optional<Outcome> decideOnParts(const Application &check, const Query &query);

} // namespace parley::products
