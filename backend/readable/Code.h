// Gives the processes that were built from state machines the code that a person would write.

#pragma once

#include "ir/support/Budget.h"
#include "ir/system/System.h"

namespace parley::readable {

/// The same system, with each such process minimised and written with `loop`, `while true`,
/// `choice`, `opt` and `break`, and with a jump only where these do not fit. It waits, commits and
/// rests exactly where the machine does. Code that a user wrote stays as it is.
System structured(System system, const Vocabulary &vocabulary, Budget &budget);

} // namespace parley::readable
