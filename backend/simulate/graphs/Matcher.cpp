#include "backend/simulate/graphs/Matcher.h"

namespace parley::simulate {

Matcher::SetId Matcher::initial() {
  llvm::SmallVector<State> states;
  residuals.initial(states);
  SetId set = sets.add({states.begin(), states.end()});
  weighNewSets();
  return set;
}

void Matcher::step(llvm::ArrayRef<State> states, Letter letter, std::vector<State> &out) {
  llvm::SmallVector<State> targets;
  residuals.stepAll(states, letter, targets);
  llvm::append_range(out, targets);
}

void Matcher::trim(SetId &set) {
  if (!sets.trim(set))
    return;
  advice.clear();
  weighNewSets();
}

void Matcher::weighNewSets() {
  while (advice.size() < sets.size()) {
    size_t weight = 0;
    // A gap that may be empty weighs more: it leaves open where later events belong.
    for (State state : sets[advice.size()])
      for (const Residuals::Stretch &gap : residuals.stretchesOf(state))
        weight += gap.to && gap.canBeEmpty ? 2 : 1;
    advice.push_back({weight});
  }
}

uint32_t Matcher::findBestLane(SetId set) {
  size_t present = advice[set].weight;
  auto weightAfter = [&](uint32_t lane) {
    SetId target = after(set, lane);
    return advice[target].weight;
  };
  // What the trace has next is hard to beat, and spares a step for each of the other lanes.
  for (const Residuals::Stretch &gap : residuals.stretchesOf(sets[set].front())) {
    llvm::ArrayRef<Move> moves = trace.states[gap.from].moves;
    if (moves.size() != 1 || moves.front().letter == epsilon)
      continue;
    uint32_t lane = backlog.laneOf[moves.front().letter];
    if (!backlog.lanes[lane].empty() && weightAfter(lane) <= present)
      return lane;
  }
  uint32_t best = 0;
  size_t least = SIZE_MAX;
  // After a few lanes, one that leaves a single gap more is good enough.
  constexpr size_t fewLanes = 8;
  for (auto [tried, lane] : llvm::enumerate(likeliestLanesFirst(set))) {
    if (size_t weight = weightAfter(lane); weight < least) {
      least = weight;
      best = lane;
    }
    if (least <= present + size_t(tried >= fewLanes))
      break;
  }
  return best;
}

/// The processes that the oldest gap waits for are behind, and so is one with many events left.
llvm::SmallVector<uint32_t> Matcher::likeliestLanesFirst(SetId set) const {
  llvm::ArrayRef<uint32_t> awaited = residuals.stretchesOf(sets[set].front()).front().processes;
  llvm::SmallVector<uint32_t> lanes;
  for (auto [index, lane] : llvm::enumerate(backlog.lanes))
    if (!lane.empty())
      lanes.push_back(index);
  std::ranges::stable_sort(lanes, std::greater(), [&](uint32_t lane) {
    return std::pair(llvm::binary_search(awaited, backlog.lanes[lane].process.index),
                     backlog.lanes[lane].size());
  });
  return lanes;
}

size_t Matcher::followAdvice(SetId &start, size_t count, size_t limit) {
  SetId set = start;
  size_t read = 0;
  for (; read < count; ++read) {
    const Advice &known = advice[set];
    Lane &lane = backlog.lanes[known.lane];
    if (known.lastRound < round || lane.empty())
      break;
    SetId target = known.target;
    if (lane.front() != known.letter) {
      // A lookup each time costs less than a guess that the processor often gets wrong.
      advice[set].letter = epsilon;
      target = after(set, known.lane);
    }
    if (advice[target].weight > limit)
      break;
    ++lane.head;
    set = target;
  }
  start = set;
  return read;
}

Matcher::SetId Matcher::match(SetId set) {
  // A short backlog is cheap to search, so the set need not grow for it. A longer one may be due to
  // a process that is silent, or to loops that run side by side; each of those takes a gap.
  const size_t shortBacklog = 64 + backlog.lanes.size();
  const size_t heaviest = 16 + 4 * backlog.lanes.size();
  ++round;
  for (size_t left = backlog.size(); left > 0; --left) {
    if (left > shortBacklog)
      left -= followAdvice(set, left - shortBacklog, heaviest);
    if (set == StateSets::empty)
      break;
    size_t weight = advice[set].weight;
    uint32_t lane = findBestLane(set);
    SetId target = after(set, lane);
    if (advice[target].weight > (left > shortBacklog ? heaviest : weight))
      break;
    // The set may have had to grow only because a better lane has run dry.
    uint64_t lastRound = advice[target].weight > weight ? round : UINT64_MAX;
    advice[set] = {weight, lane, lastRound, backlog.lanes[lane].front(), target};
    ++backlog.lanes[lane].head;
    set = target;
  }
  return set;
}

} // namespace parley::simulate
