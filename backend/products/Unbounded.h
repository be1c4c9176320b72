// Puts into words why a product has no bound.

#pragma once

#include "backend/checks/Query.h"

namespace parley::products {

/// For a product with a pump. The failure shows the loops to repeat and the messages that cross.
/// `complaint` follows the product's name. The witness needs more than `bound`, unless that would
/// make it too long to show.
Outcome describeUnbounded(ObjectId product, const llvm::Twine &complaint, uint32_t bound,
                          const Query &query);

} // namespace parley::products
