// A scenario has a schedule within the bound k unless causal order and the edges from each receive
// i to the send i + k of its channel form a cycle (Genest, Kuske and Muscholl, lemma 2.2).
//
// Along a word of the trace, such an edge points backwards only to a send that overfilled its
// channel. So it is enough to keep, for each send that is still too many, what it has reached.

#include "backend/graphs/Bounds.h"

#include "ir/support/Interner.h"
#include "passes/graph/Knowledge.h"

#include <algorithm>

namespace parley {
namespace {

struct EarlySend {
  ChannelId channel;
  Knowledge reached;
};
/// By channel, and oldest first.
using EarlySends = llvm::SmallVector<EarlySend, 2>;

/// Gives false if the event closes a cycle.
bool step(EarlySends &early, const Event &event, uint32_t length, uint32_t bound) {
  for (EarlySend &send : early)
    send.reached.step(event, length, bound);
  auto onChannel = std::ranges::equal_range(early, event.channel, {}, &EarlySend::channel);
  if (event.isSend() && length >= bound) {
    Knowledge reached;
    reached.learn(event.process);
    reached.tell(event, length);
    early.insert(onChannel.end(), {event.channel, std::move(reached)});
  } else if (event.isReceive() && length > bound) {
    Knowledge behind = std::move(onChannel.front().reached);
    early.erase(onChannel.begin());
    if (behind.has(event.process))
      return false;
    for (EarlySend &send : early)
      if (send.reached.has(event.process))
        send.reached.merge(behind);
  }
  return true;
}

/// The product of a trace with its early sends.
class BoundedPart {
public:
  BoundedPart(const TraceMap &map, uint32_t bound, Budget &budget)
      : map(map), bound(bound), budget(budget) {
    states.intern({Nfa::initial});
    origins.emplace_back();
  }

  /// Calls `onCycle` with each state and move that close a cycle, until it gives false.
  void explore(llvm::function_ref<bool(State, Place)> onCycle) {
    for (State state = 0; state < states.size(); ++state) {
      budget.addStates();
      State inTrace = states[state].front();
      automaton.states[state].accepting = map.trace.states[inTrace].accepting;
      EarlySends before = decode(states[state].drop_front());
      for (Place place : map.placesAt(inTrace)) {
        EarlySends early = before;
        const Event *event = map.eventAt(place);
        if (!event || step(early, *event, map.lengthAt(place), bound))
          addMove(state, place, early);
        else if (!onCycle(state, place))
          return;
      }
    }
  }

  std::vector<Place> movesUpTo(State state, Place last) const {
    std::vector<Place> moves = {last};
    for (; state != Nfa::initial; state = origins[state].first)
      moves.push_back(origins[state].second);
    std::ranges::reverse(moves);
    return moves;
  }

  Nfa automaton;

private:
  static EarlySends decode(Interner::Words words) {
    EarlySends early;
    while (!words.empty()) {
      ChannelId channel(words.front());
      words = words.drop_front();
      early.push_back({channel, Knowledge::decode(words)});
    }
    return early;
  }

  void addMove(State source, Place place, const EarlySends &early) {
    const Move &move = map.moveAt(place);
    llvm::SmallVector<uint32_t> words = {move.target};
    for (const EarlySend &send : early) {
      words.push_back(send.channel.index);
      send.reached.encode(words);
    }
    auto [target, isNew] = states.intern(words);
    if (isNew) {
      automaton.addState();
      origins.emplace_back(source, place);
    }
    automaton.addMove(source, move.letter, target, move.loc);
  }

  const TraceMap &map;
  uint32_t bound;
  Budget &budget;
  Interner states;
  std::vector<std::pair<State, Place>> origins;
};

} // namespace

std::optional<Path> findScenarioBeyond(uint32_t bound, const TraceMap &map, Budget &budget) {
  std::optional<Path> path;
  if (map.peak <= bound)
    return path;
  BoundedPart part(map, bound, budget);
  part.explore([&](State state, Place place) {
    path = map.pathThrough(part.movesUpTo(state, place));
    return false;
  });
  return path;
}

Nfa restrictToBound(const Nfa &trace, uint32_t bound, const Vocabulary &vocabulary,
                    Budget &budget) {
  TraceMap map(trace, vocabulary);
  BoundedPart part(map, bound, budget);
  part.explore([](State, Place) { return true; });
  return trim(part.automaton);
}

} // namespace parley
