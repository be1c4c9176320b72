// The closure of an alphabetic pattern under rules `a b -> b a`, on lines and on rings (Bouajjani,
// Muscholl and Touili, "Permutation Rewriting and Algorithmic Verification", theorems 5 and 6).
// The closure is alphabetic too. It is given as an automaton, in which its products share parts.

#pragma once

#include "backend/networks/products/Apc.h"

namespace parley::networks {

/// A semi-commutation relation.
struct Swaps {
  /// By letter b: the letters a with a rule `a b -> b a`. An empty set may have no size.
  std::vector<LetterSet> crossing;

  bool allows(Letter first, Letter second) const {
    return !crossing[second].empty() && crossing[second][first];
  }
};

Dfa closeOnLine(const Apc &pattern, const Swaps &swaps, Effort &effort);
/// Closed under rotation as well.
Dfa closeOnRing(const Apc &pattern, const Swaps &swaps, Effort &effort);

} // namespace parley::networks
