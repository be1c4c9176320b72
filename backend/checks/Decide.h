// Runs rows of the table of checks. `setting` gives all of the query but its arguments.

#pragma once

#include "backend/checks/Query.h"

namespace parley {

/// Builds the derived arguments and runs the decider, unless the views of a product settle the
/// check. `Undecided` becomes the verdict `unknown`.
Outcome decide(const Application &check, const Query &setting);

/// Gives a derived object its body, unless it has one. Throws `Undecided`.
void build(ObjectId object, const Query &setting);

} // namespace parley
