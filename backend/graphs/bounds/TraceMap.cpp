#include "backend/graphs/bounds/TraceMap.h"

namespace parley {

TraceMap::TraceMap(const Nfa &trace, const Vocabulary &vocabulary)
    : TraceMap(trace, toDigraph(trace), vocabulary) {}

TraceMap::TraceMap(const Nfa &trace, const Digraph &arcs, const Vocabulary &vocabulary)
    : trace(trace), vocabulary(vocabulary), components(findComponents(arcs)),
      fromInitial(arcs, Nfa::initial) {
  for (const Nfa::StateData &state : trace.states) {
    firstMove.push_back(lengths.size());
    lengths.resize(lengths.size() + state.moves.size());
  }
  measureChannels();
  for (State state : fromInitial.order) {
    for (Place place : placesAt(state)) {
      const Event *event = eventAt(place);
      if (!event)
        continue;
      events.push_back(place);
      hasDebts |= balanceAt(place) < 0;
      // Of equals the farthest is kept, as the path through it has most to show.
      if (event->isSend() && balanceAt(place) + 1 >= int64_t(peak)) {
        peak = lengthAt(place) + 1;
        fullest = place;
      }
    }
  }
}

const Event *TraceMap::eventAt(Place place) const {
  Letter letter = moveAt(place).letter;
  return letter == epsilon ? nullptr : &vocabulary.events[EventId(letter)];
}

/// Depth first, with one table of lengths that each move changes on the way down and back up.
void TraceMap::measureChannels() {
  Store<ChannelId, int32_t> current(vocabulary.channels.size());
  auto apply = [&](Place place, int direction) {
    if (const Event *event = eventAt(place); event && event->channel)
      current[event->channel] += event->isSend() ? direction : -direction;
  };
  llvm::BitVector seen(trace.size());
  seen.set(Nfa::initial);
  std::vector<Place> stack = {Place()};
  while (!stack.empty()) {
    Place place = stack.back();
    if (place.move == trace.states[place.state].moves.size()) {
      stack.pop_back();
      if (!stack.empty()) {
        apply(stack.back(), -1);
        ++stack.back().move;
      }
      continue;
    }
    if (const Event *event = eventAt(place); event && event->channel)
      lengths[firstMove[place.state] + place.move] = current[event->channel];
    State target = moveAt(place).target;
    if (seen[target]) {
      ++stack.back().move;
      continue;
    }
    seen.set(target);
    apply(place, 1);
    stack.push_back({target});
  }
}

Path TraceMap::pathThrough(llvm::ArrayRef<Place> stretch, size_t *offset) const {
  Path path;
  std::vector<uint32_t> states = fromInitial.pathTo(stretch.front().state);
  for (auto [source, target] : llvm::zip(states, llvm::drop_begin(states)))
    path.push_back(*llvm::find_if(trace.states[source].moves,
                                  [&](const Move &move) { return move.target == target; }));
  if (offset)
    *offset = path.size();
  for (Place place : stretch)
    path.push_back(moveAt(place));
  llvm::append_range(path, shortestAccepted(trace, path.back().target).value());
  return path;
}

} // namespace parley
