#include "backend/export/Stretch.h"

#include <set>

namespace parley::exporting {
namespace {

/// Drawing a level arrow never keeps another from being drawn, so choosing greedily finds an order
/// of level arrows whenever there is one.
class Scheduler {
public:
  Scheduler(llvm::ArrayRef<Occurrence> stretch, const Partners &partners,
            const Vocabulary &vocabulary, std::vector<Row> &rows)
      : stretch(stretch), partners(partners), vocabulary(vocabulary), rows(rows),
        successors(stretch.size()), rowOf(stretch.size(), unplaced) {}

  void run();

private:
  static constexpr size_t unplaced = SIZE_MAX;

  const Event &eventAt(uint32_t index) const { return vocabulary.events[stretch[index].event]; }
  void reach(uint32_t index);
  void pass(uint32_t index);
  void place(uint32_t index);

  llvm::ArrayRef<Occurrence> stretch;
  const Partners &partners;
  const Vocabulary &vocabulary;
  std::vector<Row> &rows;
  /// The next event of the same process.
  std::vector<std::optional<uint32_t>> successors;
  std::vector<size_t> rowOf;
  /// The events that are next on their processes: those that can be drawn, the sends whose receives
  /// are not next, and the receives whose sends are not.
  std::set<uint32_t> ready;
  std::set<uint32_t> earlySends;
  std::set<uint32_t> earlyReceives;
};

void Scheduler::reach(uint32_t index) {
  std::optional<uint32_t> partner = partners[index];
  if (!partner || rowOf[*partner] != unplaced)
    ready.insert(index);
  else if (earlySends.erase(*partner) || earlyReceives.erase(*partner))
    ready.insert(eventAt(index).isSend() ? index : *partner);
  else
    (eventAt(index).isSend() ? earlySends : earlyReceives).insert(index);
}

void Scheduler::pass(uint32_t index) {
  rowOf[index] = rows.size() - 1;
  if (std::optional<uint32_t> next = successors[index])
    reach(*next);
}

void Scheduler::place(uint32_t index) {
  const Event &event = eventAt(index);
  std::optional<uint32_t> partner = partners[index];
  bool isSecond = partner && rowOf[*partner] != unplaced;
  bool isWhole = ready.erase(index) && partner && !isSecond;
  earlySends.erase(index);
  earlyReceives.erase(index);

  Row::Kind half = event.isSend() ? Row::Kind::Departure : Row::Kind::Arrival;
  if (isSecond && event.isReceive())
    rows[rowOf[*partner]].drop = rows.size() - rowOf[*partner];
  rows.push_back(
      {isWhole || event.isAction() ? Row::Kind::Arrow : half, stretch[index].loc, event});
  pass(index);
  if (isWhole)
    pass(*partner);
}

void Scheduler::run() {
  llvm::SmallDenseMap<ProcessId, uint32_t> firsts;
  for (uint32_t index = stretch.size(); index-- > 0;)
    if (auto [first, isNew] = firsts.try_emplace(eventAt(index).process, index); !isNew)
      successors[index] = std::exchange(first->second, index);
  for (auto [process, first] : firsts)
    reach(first);
  // Only in a graph that is not safe must a receive go before its send.
  while (!ready.empty() || !earlySends.empty() || !earlyReceives.empty())
    place(*(!ready.empty() ? ready : !earlySends.empty() ? earlySends : earlyReceives).begin());
}

} // namespace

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

void appendStretch(llvm::ArrayRef<Occurrence> stretch, const Partners &partners,
                   const Vocabulary &vocabulary, std::vector<Row> &rows) {
  Scheduler(stretch, partners, vocabulary, rows).run();
}

} // namespace parley::exporting
