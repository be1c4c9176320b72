// A proof that looks at no channel, so it also serves where channels grow without end.

#pragma once

#include "backend/checks/Query.h"

namespace parley {

/// Whether it can be shown cheaply that, whatever messages come, no process meets a run-time error
/// or needs a message anywhere but at an end point. Servers and senders that time out are like
/// that. Such a system has no deadlock, and makes progress.
bool isAlwaysReady(ObjectId system, const Query &query);

} // namespace parley
