#include "backend/logic/FanOut.h"

#include "backend/automata/Basics.h"
#include "backend/graphs/lanes/LaneTrace.h"

namespace parley::logic {
namespace {

std::vector<Beat> withOriginalEvents(std::vector<Beat> beats, const Lanes &lanes) {
  for (Beat &beat : beats)
    beat.id = lanes.originalOf(beat.id);
  return beats;
}

} // namespace

std::unique_ptr<FanOut> FanOut::of(const Query &query) {
  if (query.within || !gainsByLanes(query.objectId(0), query))
    return nullptr;
  auto fanOut = std::make_unique<FanOut>(query);
  return isEmptyWhenTrimmed(fanOut->trace) ? nullptr : std::move(fanOut);
}

FanOut::FanOut(const Query &query)
    : lanes(query.vocabulary()),
      trace(trim(encodeLanes(query.object(0).as<Graph>(), lanes, query.budget))),
      samples(trim(encodeSample(query.object(0).as<Graph>(), query))),
      split(trace, lanes.vocabulary, query.budget),
      original(split.nfa, withOriginalEvents(split.beats, lanes), lanes.vocabulary.processes.size(),
               query.vocabulary()) {}

} // namespace parley::logic
