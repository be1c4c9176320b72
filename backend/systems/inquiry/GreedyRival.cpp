#include "backend/systems/inquiry/GreedyRival.h"

namespace parley {

GreedyRival::GreedyRival(ObjectId system, const Inquiry &inquiry, const Query &query,
                         uint64_t stateCap)
    : inquiry(inquiry), query(query), traits(traitsOf(system, query)),
      applies(inquiry.decideGreedily && query.options.reduce && !query.within &&
              traits.isTabular() && !traits.recurses),
      mostStates(std::min<uint64_t>(1'000'000, stateCap)) {
  for (const Body &body : query.module()[system].as<System>().bodies)
    instructions += body.code.size();
}

std::optional<Outcome> GreedyRival::takeTurn(Compiled &compiled, uint32_t messages, uint64_t work) {
  constexpr uint64_t firstShare = 3'000;
  constexpr uint64_t perInstruction = 16;
  constexpr uint64_t whenOutOfPatience = 100'000;
  uint64_t earned = isFavourite() ? work + perInstruction * instructions
                                  : whenOutOfPatience * work / inquiry.patience;
  return search(compiled, messages, std::min(firstShare + earned, mostStates));
}

std::optional<Outcome> GreedyRival::takeLastTurn(Compiled &compiled, uint32_t messages) {
  return search(compiled, messages, mostStates);
}

std::optional<Outcome> GreedyRival::search(Compiled &compiled, uint32_t messages, uint64_t states) {
  // Each try starts anew, so one with about the same effort is not worth it, unless it is the last.
  bool isDue = states >= std::min(2 * triedStates, mostStates) && states > triedStates;
  if (!applies || !isDue)
    return std::nullopt;
  uint64_t before = query.budget.states();
  auto used = [&] { return query.budget.states() - before; };
  while (bound.value <= std::max(messages, isFavourite() ? 2U : 1U)) {
    if (auto outcome = inquiry.decideGreedily(compiled, {bound.value, states - used()}))
      return outcome;
    if (used() >= states || !bound.widen()) {
      triedStates = used() >= states ? states : mostStates;
      break;
    }
  }
  return std::nullopt;
}

} // namespace parley
