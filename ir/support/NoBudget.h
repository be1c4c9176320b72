// The budget of work that nobody watches.

#pragma once

#include "ir/support/Budget.h"

namespace parley {

inline const Budget noBudget;

} // namespace parley
