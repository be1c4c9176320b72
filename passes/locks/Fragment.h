// Tells whether a system has finitely many threads and calls, and what takes it out of the class
// that Lammich, Müller-Olm, Seidl and Wenner decide in "Contextual Locking for Dynamic Pushdown
// Networks".

#pragma once

#include "passes/locks/LockFacts.h"

namespace parley::locks {

/// The first instruction that passes the test, or null.
const Instruction *findInstruction(const System &system,
                                   llvm::function_ref<bool(const Instruction &)> test);

/// Whether the flow has a bound on its threads, on their open calls and on their holds of a lock.
bool isBounded(const Flow &flow, const LockFacts &facts);

/// Names the first statement that uses a shared variable, a message or `try`, if there is one.
std::optional<Note> findEscape(const System &system);
/// Names one such statement.
Note explainGuess(const Instruction &instruction);

/// Names the statement that makes one of `LockFacts::untrackable` so.
Note explainUntrackable(LockId lock, const Flow &flow, const LockFacts &facts);

} // namespace parley::locks
