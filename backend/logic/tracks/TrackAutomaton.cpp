#include "backend/logic/tracks/TrackAutomaton.h"

#include <bit>

namespace parley::logic {

size_t Position::countReadings(const Dfa &model) const {
  return model.states[place].moves.size() << std::popcount(open.all);
}

void Position::forEachReading(const Dfa &model, Effort &effort,
                              llvm::function_ref<void(Reading, Position)> visit) const {
  effort.spend(1 + countReadings(model));
  for (auto [way, move] : llvm::enumerate(model.states[place].moves)) {
    Tracks here = 0;
    do {
      effort.budget.check();
      visit({move.letter, move.target, uint32_t(way), here},
            {move.target, open.without(here & open.events)});
      here = (here - open.all) & open.all;
    } while (here != 0);
  }
}

State TrackAutomaton::next(State state, Reading reading) const {
  if (isSettled(state))
    return state;
  const Row &row = rows[state];
  size_t column = reading.way;
  for (Tracks left = row.open; left != 0; left -= std::bit_floor(left))
    column = 2 * column + ((reading.here & std::bit_floor(left)) != 0);
  return targets[row.begin + column];
}

} // namespace parley::logic
