// Chooses between the paper's decider and the explorer, for any claim about threads.

#pragma once

#include "backend/locks/proof/Prover.h"
#include "backend/systems/Configurations.h"

namespace parley::locks {

/// If it gives `unknown` for a system with no bound, its notes name the statement to blame.
using Proof = llvm::function_ref<Outcome(const Prover &)>;
using Exploration = llvm::function_ref<Outcome(const Query &, const Caps &)>;

/// In the decidable class `prove` settles the claim. Outside it, `prove` works on a flow that has
/// too many runs, and where that settles nothing the system is explored: whole if it has no
/// recursion or spawn, and otherwise under growing caps.
Outcome decideThreads(const Query &query, Proof prove, Exploration explore);

/// The second half of that. `obstacles` say why nothing was proved.
Outcome exploreThreads(const Query &query, llvm::ArrayRef<Note> obstacles, Exploration explore);

} // namespace parley::locks
