// The exact reachable set of a network, by closing it under whole families of rules at once
// (Bouajjani, Muscholl and Touili, "Permutation Rewriting and Algorithmic Verification", 6.2).

#pragma once

#include "backend/networks/products/Closure.h"
#include "backend/networks/search/Rewriting.h"

namespace parley::networks {

inline bool isSwap(const Rule &rule) {
  return rule.left.size() == 2 && llvm::equal(llvm::reverse(rule.left), rule.right);
}

class Accelerator {
public:
  Accelerator(const Network &network, const Rewriting &rewriting, const Alphabet &symbols,
              Budget &budget);

  /// With only swaps and an alphabetic start, `reachableSet` is sure to end.
  bool isSureToEnd() const { return alphabeticStart.has_value(); }
  /// Goes on until nothing is new or the effort is spent. In a ring, it has all rotations.
  Dfa reachableSet(Effort &effort) const;
  /// Closes under the rules whose right side has at most one symbol.
  Dfa closeUnderShortRules(const Nfa &language, Effort &effort) const;

private:
  Dfa closeUnderSwaps(const Apc &pattern, Effort &effort) const;
  Dfa closeUnderSubstitutions(const Nfa &language, Effort &effort) const;

  bool isRing;
  llvm::ArrayRef<Rule> rules;
  const Rewriting &rewriting;
  Swaps swaps;
  bool hasSwaps = false;
  /// The rules `a -> b`.
  Digraph substitutions;
  std::optional<Apc> alphabeticStart;
};

} // namespace parley::networks
