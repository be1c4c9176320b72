// To swap an event with the next of its process, we hold it back and follow who knows of it. The
// next may go first if it is a receive from another channel whose message does not know.

#include "backend/graphs/Races.h"

#include "backend/automata/Product.h"
#include "backend/graphs/Compare.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/Witnesses.h"
#include "backend/graphs/bounds/Spread.h"
#include "backend/graphs/compare/Refusal.h"
#include "backend/graphs/lanes/LaneSwaps.h"
#include "backend/graphs/lanes/LaneTrace.h"
#include "backend/replay/Scenario.h"
#include "ir/support/Interner.h"

#include "llvm/ADT/MapVector.h"

namespace parley {
namespace {

using Effect = Spread::Effect;

/// `kind` is the channel of a held receive plus one, or else 0.
Spread::Progress hold(Place place, const TraceMap &map) {
  const Event &event = *map.eventAt(place);
  Spread::Progress held = {.kind = event.isReceive() ? event.channel.index + 1 : 0};
  if (event.isSend())
    held.knowledge.tell(event, map.lengthAt(place));
  return held;
}

Effect stepWhileHolding(Spread::Progress &held, ProcessId holder, Place place,
                        const TraceMap &map) {
  const Event &event = *map.eventAt(place);
  held.knowledge.step(event, map.lengthAt(place));
  if (event.process != holder)
    return Effect::Continues;
  bool canGoFirst =
      event.isReceive() && event.channel.index + 1 != held.kind && !held.knowledge.has(holder);
  return canGoFirst ? Effect::Succeeds : Effect::Ends;
}

/// A scenario of the graph, with a receive moved in front of its neighbour.
struct Swap {
  Path path;
  /// Where the receive is; its neighbour follows it.
  size_t position;
};

std::optional<Swap> findAnySwap(llvm::ArrayRef<Place> ownMoves, const TraceMap &map,
                                Budget &budget) {
  ProcessId holder = map.eventAt(ownMoves.front())->process;
  auto receives = llvm::to_vector(llvm::make_filter_range(
      ownMoves, [&](Place place) { return map.eventAt(place)->isReceive(); }));
  Spread spread(map, receives, budget);
  for (Place place : ownMoves)
    spread.mark(place, hold(place, map));
  std::vector<Place> stretch = spread.search([&](Spread::Progress &held, Place place) {
    return stepWhileHolding(held, holder, place, map);
  });
  if (stretch.empty())
    return std::nullopt;
  size_t offset = 0;
  Path path = map.pathThrough(stretch, &offset);
  auto held = path.begin() + offset;
  std::rotate(held, held + 1, held + stretch.size());
  return Swap{path, offset + stretch.size() - 2};
}

/// The automaton of all scenarios that are one swap away: the trace, then states that hold an event
/// back, then the trace again.
class AllSwaps {
public:
  AllSwaps(const TraceMap &map, llvm::ArrayRef<Place> holdable, Budget &budget)
      : map(map), automaton(map.trace) {
    for (Nfa::StateData &state : automaton.states)
      state.accepting = false;
    afterSwap = appendStates(automaton, map.trace);
    firstHolding = automaton.size();
    for (Place place : holdable) {
      State holding = stateFor(map.moveAt(place).target, place, hold(place, map).knowledge);
      automaton.addMove(place.state, epsilon, holding);
    }
    for (uint32_t id = 0; id < holdings.size(); ++id) {
      budget.addStates();
      expand(id);
    }
    // These come last and all survive trimming, which is how `positionIn` knows them.
    for (auto [source, receive, held] : swaps) {
      State between = automaton.addState();
      automaton.addMove(source, receive.letter, between, receive.loc);
      automaton.addMove(between, held.letter, afterSwap + receive.target, held.loc);
    }
    automaton = trim(automaton);
  }

  const Nfa &scenarios() const { return automaton; }

  size_t positionIn(const Path &path) const {
    auto isReceive = [&](const Move &move) {
      return move.target >= automaton.size() - swaps.size();
    };
    return llvm::find_if(path, isReceive) - path.begin();
  }

private:
  State stateFor(State state, Place held, const Knowledge &knowledge) {
    llvm::SmallVector<uint32_t> words = {state, map.moveAt(held).letter,
                                         map.moveAt(held).loc.begin};
    knowledge.encode(words);
    auto [id, isNew] = ids.intern(words);
    if (isNew) {
      automaton.addState();
      holdings.push_back({state, held, knowledge});
    }
    return firstHolding + id;
  }

  void expand(uint32_t id) {
    Holding holding = holdings[id];
    ProcessId holder = map.eventAt(holding.held)->process;
    for (Place place : map.placesAt(holding.state)) {
      Spread::Progress held = {holding.knowledge, 0, hold(holding.held, map).kind};
      Effect effect =
          map.eventAt(place) ? stepWhileHolding(held, holder, place, map) : Effect::Continues;
      const Move &move = map.moveAt(place);
      if (effect == Effect::Succeeds) {
        swaps.push_back({firstHolding + id, move, map.moveAt(holding.held)});
      } else if (effect == Effect::Continues) {
        State target = stateFor(move.target, holding.held, held.knowledge);
        automaton.addMove(firstHolding + id, move.letter, target, move.loc);
      }
    }
  }

  struct Holding {
    State state;
    Place held;
    Knowledge knowledge;
  };
  struct SwapMoves {
    State source;
    Move receive;
    Move held;
  };

  const TraceMap &map;
  Nfa automaton;
  State afterSwap = 0;
  State firstHolding = 0;
  Interner ids;
  std::vector<Holding> holdings;
  std::vector<SwapMoves> swaps;
};

Race raceOf(const Swap &swap, const Vocabulary &vocabulary) {
  size_t position = wordOf(llvm::ArrayRef(swap.path).take_front(swap.position)).size();
  return raceAt(position, witnessOf(swap.path), vocabulary);
}

std::optional<Race> findRaceInTrace(ObjectId graph, const Query &query) {
  const Vocabulary &vocabulary = query.vocabulary();
  TraceMap map(traceOf(graph, query), vocabulary);
  llvm::MapVector<ProcessId, std::vector<Place>> byProcess;
  for (Place place : map.eventPlaces())
    byProcess[map.eventAt(place)->process].push_back(place);

  // Most graphs have no swap at all, or lack the first one tried.
  std::vector<Place> holdable;
  for (const std::vector<Place> &moves : llvm::make_second_range(byProcess)) {
    std::optional<Swap> swap = findAnySwap(moves, map, query.budget);
    if (!swap)
      continue;
    Race race = raceOf(*swap, vocabulary);
    if (!isScenarioOf(map.trace, race.witness, vocabulary, query.budget))
      return race;
    llvm::append_range(holdable, moves);
  }
  if (holdable.empty())
    return std::nullopt;

  AllSwaps swaps(map, holdable, query.budget);
  std::optional<Path> path = findPathOutside(swaps.scenarios(), graph, query);
  if (!path)
    return std::nullopt;
  return raceOf({*path, swaps.positionIn(*path)}, vocabulary);
}

} // namespace

Race raceAt(size_t position, Witness steps, const Vocabulary &vocabulary) {
  steps.steps[position].remark = "arrives early";
  steps.steps[position + 1].remark = "should have come first";
  Race race = {scheduleOf(steps, vocabulary), steps.steps[position], steps.steps[position + 1]};
  confirmReplay(race.witness.steps.size() == steps.steps.size() &&
                replay(race.witness, vocabulary).complete);
  return race;
}

std::optional<Race> findRace(ObjectId id, const Query &query) {
  if (!gainsByLanes(id, query))
    return findRaceInTrace(id, query);
  const auto &graph = query.module()[id].as<Graph>();
  Lanes lanes(query.vocabulary());
  Nfa trace = encodeLanes(graph, lanes, query.budget);
  std::vector<Race> swaps =
      findSwapsInLanes(TraceMap(trace, lanes.vocabulary), lanes, query.budget);
  for (const Race &swap : swaps)
    if (Refusal(graph, swap.witness, Extent::Whole, query)
            .isShownBy({swap.early.event, swap.overtaken.event}))
      return swap;
  return swaps.empty() ? std::nullopt : findRaceInTrace(id, query);
}

} // namespace parley
