// Settles what a network can reach. No method always ends, so they take turns, each
// with a larger allowance in every round.

#pragma once

#include "backend/networks/search/Accelerate.h"

namespace parley::networks {

constexpr size_t roundLimit = 6;

struct Finding {
  /// Has `start`, is closed under `step` and misses `bad`.
  std::optional<Dfa> invariant;
  /// Otherwise: a run to `bad`, of the least size and then with the fewest steps.
  std::vector<Word> run;
  llvm::StringRef method;
};

/// Throws `Undecided`, saying which sizes are clear, if no method succeeds.
Finding settle(const Question &question, const Accelerator &accelerator, Budget &budget,
               size_t rounds = roundLimit);

/// In a ring, it may lack rotations. Gives nothing if no method succeeds.
std::optional<Dfa> findReachableSet(const Rewriting &rewriting, const Accelerator &accelerator,
                                    Budget &budget, size_t rounds = roundLimit);

} // namespace parley::networks
