// Gives the greedy search of greedy/Greedy.h its turns, while a channel keeps growing in the plain
// searches of an inquiry.

#pragma once

#include "backend/systems/inquiry/Dials.h"
#include "backend/systems/inquiry/Inquiry.h"

namespace parley {

class GreedyRival {
public:
  GreedyRival(ObjectId system, const Inquiry &inquiry, const Query &query, uint64_t stateCap);

  /// Tags mostly say which channel is due, and stubborn sets cannot see that. With tags it should
  /// therefore go first and keep pace; without, a turn after each search is enough.
  bool isFavourite() const { return traits.tags; }

  // Both give a verdict for channels of any length, or nothing. They may complete the tables.
  // `messages` is the bound that the plain searches have come to.

  /// Takes its share, now that the plain searches have done this much work.
  std::optional<Outcome> takeTurn(Compiled &compiled, uint32_t messages, uint64_t work);
  std::optional<Outcome> takeLastTurn(Compiled &compiled, uint32_t messages);

private:
  std::optional<Outcome> search(Compiled &compiled, uint32_t messages, uint64_t states);

  const Inquiry &inquiry;
  const Query &query;
  const Traits &traits;
  bool applies;
  uint64_t instructions = 0;
  uint64_t mostStates;
  /// The most states that it has run out of.
  uint64_t triedStates = 0;
  Dial bound = {1, 32};
};

} // namespace parley
