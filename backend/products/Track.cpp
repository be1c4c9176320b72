#include "backend/products/Track.h"

#include "backend/products/LeadIn.h"
#include "passes/graph/Knowledge.h"

#include <deque>

namespace parley::products {

Track::Track(const Nfa &schedules, llvm::function_ref<bool(EventId)> isJoint,
             const Vocabulary &vocabulary)
    : trace(withoutLeadIn(schedules)), map(trace, vocabulary) {
  for (Place place : map.eventPlaces()) {
    const Move &move = map.moveAt(place);
    if (isJoint(EventId(move.letter)) &&
        parkings.try_emplace({move.letter, move.target}, trace.size() + joints.size()).second)
      joints.push_back(place);
  }
}

std::optional<Track::Position> Track::parkedBefore(Place place) const {
  const Move &move = map.moveAt(place);
  auto found = parkings.find({move.letter, move.target});
  return found == parkings.end() ? std::nullopt : std::optional(found->second);
}

Track::Position Track::arriveAt(State state) const {
  const Nfa::StateData &data = trace.states[state];
  if (data.accepting)
    return data.moves.empty() ? finished : state;
  return data.moves.size() == 1 ? parkedBefore({state}).value_or(state) : state;
}

const Sequels &Track::sequelsAt(Position parked, Budget &budget) {
  if (!sequels.contains(parked))
    sequels[parked] = findSequels(awaitedAt(parked), budget);
  return sequels[parked];
}

/// Follows the knowledge of the event. Only the least of it matters at each state.
Sequels Track::findSequels(Place first, Budget &budget) const {
  const Event &origin = *map.eventAt(first);
  Sequels found;
  found.processes.insert(origin.process);
  Knowledge initial;
  initial.learn(origin.process);
  if (origin.isSend())
    initial.tell(origin, map.lengthAt(first));

  llvm::DenseMap<State, llvm::SmallVector<Knowledge, 1>> seen;
  std::deque<std::pair<State, Knowledge>> open = {{map.moveAt(first).target, initial}};
  for (; !open.empty(); open.pop_front()) {
    budget.check();
    const auto &[state, before] = open.front();
    if (llvm::any_of(seen[state], [&](const Knowledge &less) { return before.includes(less); }))
      continue;
    seen[state].push_back(before);
    for (Place place : map.placesAt(state)) {
      Knowledge after = before;
      if (const Event *event = map.eventAt(place))
        after.step(*event, map.lengthAt(place));
      if (parkedBefore(place)) {
        ProcessId process = map.eventAt(place)->process;
        found.processes.insert(process);
        if (!after.has(process))
          found.unordered.try_emplace(process, map.moveAt(place));
      }
      open.emplace_back(map.moveAt(place).target, std::move(after));
    }
  }
  return found;
}

} // namespace parley::products
