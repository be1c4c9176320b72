// The diagnostics that a product gets without any assertion.

#pragma once

#include "backend/checks/Query.h"

namespace parley::products {

/// Looks for what has the code `SharedChannel`, `EmptyProduct` or `NotCooperative`; the last is
/// for a product without a bound. Throws `Undecided`.
std::vector<Diagnostic> lintProduct(ObjectId product, Code code, const Query &query);

/// For the line on each object: "2 views, 1 shared action, least bound 2". Throws `Undecided`.
std::string summarizeProduct(ObjectId product, const Query &query);

} // namespace parley::products
