// How much of a system's run its word of events tells.

#pragma once

#include "ir/system/System.h"

namespace parley::plain {

/// Whether every step in the code is a send, a receive or an action.
bool takesOnlyEvents(const System &system);

} // namespace parley::plain
