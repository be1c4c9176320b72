#include "backend/export/Census.h"

namespace parley::exporting {

void ChannelCensus::count(llvm::ArrayRef<Occurrence> stretch, bool isInPar) {
  llvm::SmallDenseMap<ChannelId, int64_t> surplus;
  for (const Occurrence &occurrence : stretch)
    if (const Event &event = vocabulary.events[occurrence.event]; !event.isAction())
      surplus[event.channel] += event.isSend() ? 1 : -1;
  for (auto [channel, count] : surplus) {
    Use &use = uses[channel];
    ++use.stretches;
    use.isInPar |= isInPar;
    use.isBalanced &= count == 0;
  }
}

Partners ChannelCensus::findPartners(llvm::ArrayRef<Occurrence> stretch) const {
  // An arrow's ends meet by their pair, and halves by their channel and name.
  struct Ends {
    llvm::SmallVector<uint32_t, 1> sends;
    llvm::SmallVector<uint32_t, 1> receives;
  };
  llvm::DenseMap<std::tuple<ChannelId, LabelId, uint32_t>, Ends> messages;
  for (auto [index, occurrence] : llvm::enumerate(stretch)) {
    const Event &event = vocabulary.events[occurrence.event];
    if (event.isAction() || (!occurrence.pair && !uses.lookup(event.channel).pairsInPlace()))
      continue;
    Ends &ends =
        messages[{event.channel, event.label, occurrence.pair ? occurrence.pair.index + 1 : 0}];
    (event.isSend() ? ends.sends : ends.receives).push_back(index);
  }
  Partners partners(stretch.size());
  for (const auto &[key, ends] : messages)
    for (auto [send, receive] : llvm::zip(ends.sends, ends.receives)) {
      partners[send] = receive;
      partners[receive] = send;
    }
  return partners;
}

} // namespace parley::exporting
