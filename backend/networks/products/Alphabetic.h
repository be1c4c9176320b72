// Decides whether a regular language is a finite union of products (Bouajjani, Muscholl and
// Touili, "Permutation Rewriting and Algorithmic Verification", theorem 4).

#pragma once

#include "backend/automata/Effort.h"

namespace parley::networks {

/// The language has every word of `prefix loop* suffix` and none of `prefix loop* insert loop*
/// suffix`, although `loop` has all the letters of `insert`. In a union of products, enough rounds
/// of the loop would put one inside a star, which would then take `insert` too.
struct Obstacle {
  Word prefix;
  Word loop;
  Word insert;
  Word suffix;
};

/// Gives nothing for an alphabetic language.
std::optional<Obstacle> findObstacle(const Dfa &language, size_t letterCount, Effort &effort);

} // namespace parley::networks
