// A scenario has a schedule within the bound k unless causal order and the edges from each receive
// i to the send i + k of its channel form a cycle (Genest, Kuske and Muscholl, lemma 2.2).
//
// Along a word, an edge points backwards only to an early event: a send that overfilled its
// channel, or a receive ahead of its send. So it is enough to keep what each of them has reached,
// until the event comes that it should have waited for.

#include "backend/graphs/Bounds.h"

#include "backend/graphs/Witnesses.h"
#include "backend/replay/Scenario.h"
#include "ir/support/Interner.h"
#include "passes/graph/Knowledge.h"

#include <algorithm>

namespace parley {
namespace {

struct EarlyEvent {
  ChannelId channel;
  Knowledge reached;
};
/// By channel, and oldest first.
using EarlyEvents = llvm::SmallVector<EarlyEvent, 2>;

/// Gives false if the event closes a cycle.
bool step(EarlyEvents &early, const Event &event, int64_t balance, uint32_t bound) {
  if (event.isAction())
    return true;
  for (EarlyEvent &open : early)
    open.reached.step(event, balance, bound);
  auto onChannel = std::ranges::equal_range(early, event.channel, {}, &EarlyEvent::channel);
  bool isEarly = event.isSend() ? balance >= bound : balance <= 0;
  bool isAwaited = event.isSend() ? balance < 0 : balance > bound;
  if (isEarly) {
    Knowledge reached;
    reached.learn(event.process);
    reached.step(event, balance, bound);
    early.insert(onChannel.end(), {event.channel, std::move(reached)});
  } else if (isAwaited) {
    Knowledge behind = std::move(onChannel.front().reached);
    early.erase(onChannel.begin());
    if (behind.has(event.process))
      return false;
    for (EarlyEvent &open : early)
      if (open.reached.has(event.process))
        open.reached.merge(behind);
  }
  return true;
}

/// The product of a trace with its early events.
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
      EarlyEvents before = decode(states[state].drop_front());
      for (Place place : map.placesAt(inTrace)) {
        EarlyEvents early = before;
        const Event *event = map.eventAt(place);
        if (!event || step(early, *event, map.balanceAt(place), bound))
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
  static EarlyEvents decode(Interner::Words words) {
    EarlyEvents early;
    while (!words.empty()) {
      ChannelId channel(words.front());
      words = words.drop_front();
      early.push_back({channel, Knowledge::decode(words)});
    }
    return early;
  }

  void addMove(State source, Place place, const EarlyEvents &early) {
    const Move &move = map.moveAt(place);
    llvm::SmallVector<uint32_t> words = {move.target};
    for (const EarlyEvent &open : early) {
      words.push_back(open.channel.index);
      open.reached.encode(words);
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

uint32_t leastBoundOf(const Path &path, const Vocabulary &vocabulary) {
  return replay(scheduleOf(path, vocabulary), vocabulary).peak;
}

std::optional<Path> findScenarioBeyond(uint32_t bound, const TraceMap &map, Budget &budget) {
  if (map.keepsWithin(bound))
    return std::nullopt;
  // The fullest point is the likeliest to need more, and one scenario is cheap to try.
  if (Path sample = map.pathThrough(map.fullest); leastBoundOf(sample, map.vocabulary) > bound)
    return sample;
  std::optional<Path> path;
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
