#include "backend/logic/patterns/Floors.h"

#include <algorithm>

namespace parley::logic {

Floors::Demand Floors::demandAt(llvm::ArrayRef<uint32_t> words) {
  return {{Kind(words[0]), words[1], words[2]}, words[3]};
}

Floors::Floors(llvm::ArrayRef<uint32_t> words, std::optional<uint32_t> bound) : bound(bound) {
  for (; !words.empty(); words = words.drop_front(wordsPerDemand))
    demands.push_back(demandAt(words));
}

void Floors::appendWords(llvm::SmallVectorImpl<uint32_t> &out) const {
  for (auto [holder, level] : demands)
    out.append({uint32_t(holder.kind), holder.owner, holder.position, level});
}

bool Floors::allowsAllOf(llvm::ArrayRef<uint32_t> loose, llvm::ArrayRef<uint32_t> tight) {
  for (; !loose.empty(); loose = loose.drop_front(wordsPerDemand)) {
    Demand demand = demandAt(loose);
    while (tight.size() >= loose.size() && demandAt(tight).holder < demand.holder)
      tight = tight.drop_front(wordsPerDemand);
    if (tight.size() < loose.size() || demandAt(tight).holder != demand.holder ||
        demandAt(tight).level < demand.level)
      return false;
  }
  return true;
}

uint32_t Floors::levelOf(Holder holder) const {
  const Demand *found = std::ranges::lower_bound(demands, holder, {}, &Demand::holder);
  return found != demands.end() && found->holder == holder ? found->level : 0;
}

void Floors::raise(Holder holder, uint32_t level) {
  Demand *found = std::ranges::lower_bound(demands, holder, {}, &Demand::holder);
  if (found != demands.end() && found->holder == holder)
    found->level = std::max(found->level, level);
  else if (level > 0)
    demands.insert(found, {holder, level});
}

uint32_t Floors::lowestFor(const Beat &beat) const {
  uint32_t lowest = 0;
  for (ProcessId lane : beat.lanes)
    lowest = std::max(lowest, lowestOn(lane));
  if (beat.event.isAction())
    return lowest;
  return std::max(lowest, levelOf({Kind::Message, beat.event.channel.index, beat.ahead}));
}

uint32_t Floors::highestFor(const Beat &beat) const {
  return beat.event.isReceive() ? ~levelOf({Kind::Ceiling, beat.event.channel.index}) : UINT32_MAX;
}

void Floors::place(const Beat &beat, uint32_t layer, uint32_t after) {
  const Event &event = beat.event;
  uint32_t channel = event.channel.index;
  for (ProcessId lane : beat.lanes)
    raise({Kind::Process, lane.index}, after);
  if (event.isSend() && after > lowestOn(event.peer))
    raise({Kind::Message, channel, beat.ahead}, after);
  if (isEarly(beat))
    raise({Kind::Ceiling, channel, beat.ahead - *bound}, ~layer);
  if (!event.isReceive())
    return;

  if (bound && after > lowestOn(event.peer))
    raise({Kind::Message, channel, *bound}, after);
  auto isQueued = [&](Holder holder) {
    return holder.kind != Kind::Process && holder.owner == channel;
  };
  llvm::erase_if(demands, [&](Demand demand) {
    return isQueued(demand.holder) && demand.holder.position == 0;
  });
  for (Demand &demand : demands)
    demand.holder.position -= isQueued(demand.holder);
}

} // namespace parley::logic
