// An event is held back, and the knowledge is of all that comes after it other than by forks and
// joins alone. A later receive of its process that does not know can be its neighbour, and go
// first.

#include "backend/graphs/lanes/LaneSwaps.h"

#include "backend/graphs/bounds/Spread.h"
#include "backend/graphs/lanes/LaneTrace.h"
#include "backend/replay/Scenario.h"
#include "ir/support/Interner.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace parley {
namespace {

class LaneSwapSearch {
public:
  LaneSwapSearch(const TraceMap &map, const Lanes &lanes, Budget &budget)
      : map(map), lanes(lanes), budget(budget) {}

  /// Gives the moves from the held event to the receive, or none.
  std::vector<Place> run(llvm::ArrayRef<Place> ownMoves) {
    auto receives = llvm::to_vector(llvm::make_filter_range(
        ownMoves, [&](Place place) { return map.eventAt(place)->isReceive(); }));
    Spread spread(map, receives, budget);
    for (Place place : ownMoves) {
      const Event &event = *map.eventAt(place);
      Spread::Progress held = {
          .kind = kindOf(event.process, event.isReceive() ? event.channel : ChannelId())};
      if (event.isSend())
        held.knowledge.tell(event, map.lengthAt(place));
      spread.mark(place, std::move(held));
    }
    return spread.search([&](Spread::Progress &held, Place place) { return step(held, place); });
  }

private:
  /// The outermost lane that the held event has been joined into, and its channel if it receives.
  uint32_t kindOf(ProcessId lane, ChannelId channel) {
    return kinds.intern({lane.index, channel.index}).id;
  }

  Spread::Effect step(Spread::Progress &held, Place place) {
    ProcessId lane(kinds[held.kind][0]);
    ChannelId channel(kinds[held.kind][1]);
    const Event &event = *map.eventAt(place);
    held.knowledge.step(event, map.lengthAt(place));
    // While a `par` runs, the next event of a lane that it has forked from is a join.
    if (event.process == lanes.parentOf(lane))
      held.kind = kindOf(lane = event.process, channel);
    if (lanes.originalOf(EventId(map.moveAt(place).letter)) &&
        lanes.includes(lane, event.process) && !held.knowledge.has(event.process)) {
      if (event.isReceive() && event.channel != channel)
        return Spread::Effect::Succeeds;
      held.knowledge.learn(event.process);
      if (event.isSend())
        held.knowledge.tell(event, map.lengthAt(place));
    }
    return held.knowledge.has(lane) ? Spread::Effect::Ends : Spread::Effect::Continues;
  }

  const TraceMap &map;
  const Lanes &lanes;
  Budget &budget;
  Interner kinds;
};

/// For each step, whether it is causally before that at `last`.
llvm::BitVector causesOf(size_t last, const Witness &run, const Vocabulary &vocabulary) {
  Replay replayed = replay(run, vocabulary);
  llvm::BitVector isCause(run.steps.size());
  llvm::DenseSet<ProcessId> processes;
  for (size_t index = last + 1; index-- > 0;) {
    const Event &event = vocabulary.events[run.steps[index].event];
    if (index != last && !isCause[index] && !processes.contains(event.process))
      continue;
    isCause[index] = index != last;
    processes.insert(event.process);
    if (event.isReceive())
      isCause.set(replayed.partner[index].value());
  }
  return isCause;
}

/// Runs what the receive needs, then the receive, then the held event, and then the rest.
Race swapEnds(llvm::ArrayRef<Place> stretch, const TraceMap &map, const Lanes &lanes) {
  size_t offset = 0;
  Path path = map.pathThrough(stretch, &offset);
  Witness run = witnessOf(path);
  size_t held = wordOf(llvm::ArrayRef(path).take_front(offset)).size();
  size_t early = wordOf(llvm::ArrayRef(path).take_front(offset + stretch.size())).size() - 1;
  llvm::BitVector isCause = causesOf(early, run, lanes.vocabulary);

  std::array<Witness, 2> sides;
  for (auto [index, step] : llvm::enumerate(run.steps))
    if (index != held && index != early)
      sides[!isCause[index]].steps.push_back(step);
  Witness swapped = withoutLanes(sides[0], lanes);
  size_t position = swapped.steps.size();
  sides[1].steps.insert(sides[1].steps.begin(), {run.steps[early], run.steps[held]});
  llvm::append_range(swapped.steps, withoutLanes(sides[1], lanes).steps);
  return raceAt(position, std::move(swapped), lanes.vocabulary);
}

} // namespace

std::vector<Race> findSwapsInLanes(const TraceMap &map, const Lanes &lanes, Budget &budget) {
  llvm::MapVector<ProcessId, std::vector<Place>> byProcess;
  for (Place place : map.eventPlaces())
    if (EventId original = lanes.originalOf(EventId(map.moveAt(place).letter)))
      byProcess[lanes.vocabulary.events[original].process].push_back(place);
  std::vector<Race> swaps;
  for (const std::vector<Place> &moves : llvm::make_second_range(byProcess))
    if (std::vector<Place> stretch = LaneSwapSearch(map, lanes, budget).run(moves);
        !stretch.empty())
      swaps.push_back(swapEnds(stretch, map, lanes));
  return swaps;
}

} // namespace parley
