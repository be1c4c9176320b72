// Checks about each scenario of a product that read its `Lockstep`, and so weave nothing. They take
// time with the views and not with their interleavings, and the product need not be bounded.

#pragma once

#include "backend/checks/Query.h"

namespace parley::products {

// In all of these the product is the first argument.

/// Always decides a monitored product, if the pattern repeats only classes and there is no
/// `within`.
std::optional<Outcome> decideNeverUnwoven(const Query &query);

/// Gives `holds` if that is so however the views are woven, and otherwise nothing.
std::optional<Outcome> proveFormulaUnwoven(const Query &query);

/// Whether any one way to weave each choice of the views' scenarios tells if all the ways are
/// scenarios of the second argument, a product too.
bool isWeavingUnseen(const Query &query);

} // namespace parley::products
