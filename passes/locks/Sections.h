// Tells when locks have no bearing on a system's scenarios. A *section* is a stretch of a thread's
// run in which it holds a lock. One that never has to wait for a message can run all at once when
// it begins, while no other thread is in a section, so every scenario that the threads have without
// their locks is then one that they have with them.

#pragma once

#include "passes/locks/LockFacts.h"

namespace parley::locks {

/// Whether no thread receives or finishes in a section, or waits for a lock that it holds itself.
/// The system must have no shared variables, `try` or `spawn`.
bool sectionsRunAlone(const Flow &flow, const LockFacts &facts);

/// True only if no section has two sends. It can then run when its send does, and needs no more
/// room in the channels.
bool sectionsSendOnce(const Flow &flow, const LockFacts &facts);

} // namespace parley::locks
