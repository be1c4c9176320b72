// What is known of `sentence(S)` and `sentence(S, k)` without reading the formula.

#pragma once

#include "backend/checks/Query.h"

namespace parley {

struct SentenceOrigin {
  ObjectId system;
  std::optional<uint32_t> bound;
};

/// Gives nothing for any other formula.
std::optional<SentenceOrigin> originOfSentence(const Object &formula);

/// Decides `satisfies(A, F)` for such a formula, by comparing A with its system. Gives nothing
/// if the formula itself must be read.
std::optional<Outcome> decideSatisfiesSentence(const SentenceOrigin &origin, const Query &query);

} // namespace parley
