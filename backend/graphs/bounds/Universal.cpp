// Every schedule keeps within the bound k exactly if, on each channel, receive i comes causally
// before send i + k. So we mark a receive, and count the sends that do not know of it.

#include "backend/graphs/Bounds.h"

#include "backend/graphs/bounds/Prefixes.h"
#include "backend/graphs/bounds/Spread.h"

#include "llvm/ADT/MapVector.h"

namespace parley {
namespace {

struct ChannelMoves {
  std::vector<Place> sends;
  std::vector<Place> receives;
};

std::vector<Place> findOvertaking(uint32_t bound, ChannelId channel, const ChannelMoves &moves,
                                  const TraceMap &map, Budget &budget) {
  ProcessId sender = map.vocabulary.channels[channel].sender;
  Spread spread(map, moves.sends, budget);
  for (Place receive : moves.receives) {
    Spread::Progress progress = {.count = map.lengthAt(receive) - 1};
    progress.knowledge.learn(map.eventAt(receive)->process);
    spread.mark(receive, std::move(progress));
  }
  return spread.search([&](Spread::Progress &progress, Place place) {
    const Event &event = *map.eventAt(place);
    progress.knowledge.step(event, map.lengthAt(place));
    // The event of a send may be on a lane of the sender.
    bool isSend = event.isSend() && event.channel == channel;
    if (progress.knowledge.has(isSend ? event.process : sender))
      return Spread::Effect::Ends;
    progress.count += isSend;
    return progress.count >= bound ? Spread::Effect::Succeeds : Spread::Effect::Continues;
  });
}

} // namespace

std::optional<Overflow> findOverflow(uint32_t bound, const TraceMap &map, Budget &budget) {
  if (map.hasDebts)
    return findOverfullPrefix(bound, map, budget);
  if (map.peak > bound)
    return Overflow{map.pathThrough(map.fullest), map.eventAt(map.fullest)->channel};

  llvm::MapVector<ChannelId, ChannelMoves> channels;
  for (Place place : map.eventPlaces()) {
    const Event &event = *map.eventAt(place);
    if (event.channel)
      (event.isSend() ? channels[event.channel].sends : channels[event.channel].receives)
          .push_back(place);
  }
  for (const auto &[channel, moves] : channels) {
    std::vector<Place> stretch = findOvertaking(bound, channel, moves, map, budget);
    if (!stretch.empty())
      return Overflow{map.pathThrough(stretch), channel};
  }
  return std::nullopt;
}

} // namespace parley
