// Says whether a replayed run ends in a configuration that a claim about threads rules out.
// It works on the plain interpreter's threads. The explorer borrows only the tests of one stack.

#pragma once

#include "backend/replay/SystemRun.h"
#include "ir/pattern/Pattern.h"

namespace parley::locks {

/// Whether a thread with this stack and these locks is in the class. A spawned thread has no
/// process. Its first procedure is an open call until it has finished.
bool isIn(const LetterClass &letters, ProcessId process, const Stack &stack,
          llvm::ArrayRef<LockId> held, const System &system);

/// Whether the thread is at a `return` that takes it back to a caller, with no run-time error.
bool returnsToCaller(const Stack &stack, const Frames &frames);

/// The classes of `unreachable(S, C1, C2, ...)`.
std::vector<const LetterClass *> classesIn(const Query &query);

// These give the failure of `unreachable(S, C1, C2, ...)`, `never(S, P)` and `contextual(S)`, with
// witness and notes. With a `depth` of 0 each thread is seen at its `stack`. Otherwise it is seen
// anywhere that it can come to before its next step, by fewer than that many further calls.

std::optional<Outcome> findClasses(plain::SystemRun &run, const Query &query, size_t depth);
std::optional<Outcome> findThreadPattern(plain::SystemRun &run, const Query &query, size_t depth);
/// The run must not have gone past an earlier breach.
std::optional<Outcome> findBreach(plain::SystemRun &run, const Query &query, size_t depth);

// The same at a growing depth, for a run that is known to refute the claim.

std::optional<Outcome> judgeClasses(plain::SystemRun &run, const Query &query);
std::optional<Outcome> judgeThreadPattern(plain::SystemRun &run, const Query &query);
std::optional<Outcome> judgeBreach(plain::SystemRun &run, const Query &query);

} // namespace parley::locks
