// The abstract reachability graph of a network (Bouajjani, Muscholl and Touili, "Permutation
// Rewriting and Algorithmic Verification", table 1 and figure 3).

#pragma once

#include "backend/networks/patterns/Alphabet.h"
#include "ir/network/Network.h"

namespace parley::draw {

/// Each set is exact: all its configurations are reachable. Unless a transition leads nowhere,
/// each reachable configuration is in some set.
struct Abstraction {
  /// Rules that are applied together: those of one name, or else all rules `a -> b`, all swaps, or
  /// one rule.
  using Family = std::vector<const Rule *>;

  /// All that the rules make of the one set lies in the other.
  struct Transition {
    size_t from;
    /// Nothing if no set was found for it.
    std::optional<size_t> to;
    /// The rules of one family that can be applied there. None stands for all the network's.
    Family rules;
    /// Any number of steps, none included. So `to` includes `from`, which gets no other transition.
    bool repeats = false;
  };

  /// The first is the network's start. In a ring, each has all rotations.
  std::vector<Dfa> sets;
  std::vector<Transition> transitions;
};

/// The whole reachable set stands for any further sets, and for those that take long to work out.
constexpr size_t mostAbstractSets = 16;

Abstraction abstractionOf(const Network &network, const networks::Alphabet &symbols,
                          Budget &budget);

} // namespace parley::draw
