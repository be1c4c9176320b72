#include "backend/draw/sequence/Levels.h"

#include <queue>

namespace parley::draw {
namespace {

using outline::Statement;

/// Always takes the event that is written first among those that can go next.
class Leveller {
public:
  Leveller(llvm::ArrayRef<Statement> events, const Mates &mates, const Vocabulary &vocabulary)
      : events(events), mates(mates), vocabulary(vocabulary), placed(events.size()) {}

  std::vector<Level> run();

private:
  using Earliest = std::priority_queue<size_t, std::vector<size_t>, std::greater<>>;

  const Event &eventAt(size_t index) const { return vocabulary.events[events[index].event]; }
  llvm::SmallVector<ProcessId, 2> processesOf(size_t index) const;
  std::optional<size_t> unplacedMate(size_t index) const;
  bool isNext(size_t index);
  void consider(size_t index);
  void place(size_t index);
  std::optional<size_t> takeFirst(Earliest &candidates) const;

  llvm::ArrayRef<Statement> events;
  const Mates &mates;
  const Vocabulary &vocabulary;
  std::vector<bool> placed;
  /// By process, the last event first.
  llvm::DenseMap<ProcessId, llvm::SmallVector<size_t>> remaining;
  Earliest ready;
  /// Sends that could go next, but not on one level with their receives.
  Earliest earlySends;
};

llvm::SmallVector<ProcessId, 2> Leveller::processesOf(size_t index) const {
  if (events[index].kind == Statement::Kind::Arrow)
    return {eventAt(index).process, eventAt(index).peer};
  return {eventAt(index).process};
}

std::optional<size_t> Leveller::unplacedMate(size_t index) const {
  const Statement *mate = mates.lookup(&events[index]);
  if (std::less()(mate, events.begin()) || !std::less()(mate, events.end()) ||
      placed[mate - events.begin()])
    return std::nullopt;
  return mate - events.begin();
}

bool Leveller::isNext(size_t index) {
  return !placed[index] && llvm::all_of(processesOf(index), [&](ProcessId process) {
    return remaining[process].back() == index;
  });
}

void Leveller::consider(size_t index) {
  if (!isNext(index))
    return;
  std::optional<size_t> mate = unplacedMate(index);
  if (!mate || isNext(*mate))
    ready.push(std::min(index, mate.value_or(index)));
  else if (eventAt(index).isSend())
    earlySends.push(index);
}

void Leveller::place(size_t index) {
  placed[index] = true;
  for (ProcessId process : processesOf(index))
    remaining[process].pop_back();
  for (ProcessId process : processesOf(index))
    if (!remaining[process].empty())
      consider(remaining[process].back());
}

std::optional<size_t> Leveller::takeFirst(Earliest &candidates) const {
  while (!candidates.empty() && placed[candidates.top()])
    candidates.pop();
  return candidates.empty() ? std::nullopt : std::optional(candidates.top());
}

std::vector<Level> Leveller::run() {
  for (size_t index = events.size(); index-- > 0;)
    for (ProcessId process : processesOf(index))
      remaining[process].push_back(index);
  for (size_t index = 0; index < events.size(); ++index)
    consider(index);

  std::vector<Level> levels;
  for (size_t first = 0; first < events.size(); ++first) {
    while (!placed[first]) {
      size_t index = takeFirst(ready).value_or(takeFirst(earlySends).value_or(first));
      std::optional<size_t> mate = unplacedMate(index);
      bool joins = mate && isNext(*mate);
      levels.push_back({&events[index], joins || events[index].kind == Statement::Kind::Arrow});
      place(index);
      if (joins)
        place(*mate);
    }
  }
  return levels;
}

} // namespace

std::vector<Level> assignLevels(llvm::ArrayRef<Statement> events, const Mates &mates,
                                const Vocabulary &vocabulary) {
  return Leveller(events, mates, vocabulary).run();
}

} // namespace parley::draw
