// Copies into a formula the derived formulas that it refers to.

#pragma once

#include "backend/checks/Query.h"

namespace parley {

/// For an object that has a body. Builds those formulas. Throws `Undecided`.
void linkFormulas(ObjectId object, const Query &setting);

} // namespace parley
