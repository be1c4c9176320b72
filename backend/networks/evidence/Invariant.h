// Checks a proof about a network. It works from the rules as written and shares no construction
// with the searches: there is no transducer here, and no rule wraps around.

#pragma once

#include "backend/automata/Effort.h"
#include "ir/network/Network.h"

namespace parley::networks {

bool hasAllRotations(const Dfa &set, Budget &budget);

/// Whether the set has the start, and is closed under every rule and, in a ring, under rotation.
/// Its letters are the indexes of symbols.
bool isInvariant(const Dfa &set, const Network &network, const Vocabulary &vocabulary,
                 Budget &budget);

/// Whether a word of the set matches the pattern.
bool hasMatch(const Dfa &set, const Pattern &pattern, const Vocabulary &vocabulary, Budget &budget);

/// Whether every word of the set has a successor.
bool canAlwaysMove(const Dfa &set, const Network &network, const Vocabulary &vocabulary,
                   Budget &budget);

} // namespace parley::networks
