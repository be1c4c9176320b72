// `race_free` of a product, from its views. A receive that moves before an event of another view
// leaves each view its own scenario, so only the races of the views can be races of the product.

#pragma once

#include "backend/checks/Query.h"

namespace parley::products {

/// Gives nothing if a view may have a race, and the first one found is none of the product.
std::optional<Outcome> decideRacesFromViews(const Query &query);

} // namespace parley::products
