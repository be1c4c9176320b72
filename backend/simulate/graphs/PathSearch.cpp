#include "backend/simulate/graphs/PathSearch.h"

#include "backend/automata/Basics.h"

namespace parley::simulate {

PathSearch::PathSearch(const Nfa &trace, const Backlog &backlog, Budget &budget)
    : trace(trace), backlog(backlog), budget(budget), backward(reverse(trace)),
      before(backlog.laneOf.size()), sources(backlog.laneOf.size()), visits(trace.size()) {
  for (auto [state, data] : llvm::enumerate(trace.states))
    for (const Move &move : data.moves)
      if (move.letter != epsilon)
        sources[move.letter].push_back(state);
}

const llvm::DenseSet<State> &PathSearch::statesBefore(Letter letter) {
  llvm::DenseSet<State> &found = before[letter];
  if (!found.empty())
    return found;
  for (llvm::SmallVector<State> pending = sources[letter]; !pending.empty();) {
    State state = pending.pop_back_val();
    if (!found.insert(state).second)
      continue;
    // In the reverse of an automaton, each state's number is one higher.
    for (const Move &move : backward.states[state + 1].moves)
      if (move.letter == epsilon || backlog.laneOf[move.letter] != backlog.laneOf[letter])
        pending.push_back(move.target - 1);
  }
  return found;
}

bool PathSearch::canGoOn(uint32_t lane, Point point) {
  if (left[lane].empty())
    return true;
  uint32_t gap = point.gap;
  while (!allows(gap, lane))
    ++gap;
  return statesBefore(left[lane].front()).contains(gap == point.gap ? point.state : gaps[gap].from);
}

bool PathSearch::isPromising(Point point) {
  if (lastHindrance && !canGoOn(*lastHindrance, point))
    return false;
  for (uint32_t lane = 0; lane < left.size(); ++lane) {
    if (!canGoOn(lane, point)) {
      lastHindrance = lane;
      return false;
    }
  }
  return true;
}

std::optional<uint32_t> PathSearch::takeNextWay(Fork &fork) const {
  llvm::ArrayRef<Move> moves = trace.states[fork.point.state].moves;
  auto matches = [&](uint32_t way) {
    if (way == moves.size() || moves[way].letter == epsilon)
      return false;
    llvm::ArrayRef<Letter> events = left[backlog.laneOf[moves[way].letter]];
    return !events.empty() && events.front() == moves[way].letter;
  };
  uint32_t wayCount = countWays(fork.point);
  while (fork.nextWay < wayCount)
    if (uint32_t way = fork.nextWay++; matches(way))
      return way;
  while (fork.nextWay < 2 * wayCount)
    if (uint32_t way = fork.nextWay++ - wayCount; !matches(way))
      return way;
  return std::nullopt;
}

bool PathSearch::follow(Point &point, uint32_t way) {
  llvm::ArrayRef<Move> moves = trace.states[point.state].moves;
  if (way == moves.size()) {
    point = {point.gap + 1, gaps[point.gap + 1].from};
    return true;
  }
  const Move &move = moves[way];
  point.state = move.target;
  if (move.letter == epsilon)
    return true;
  uint32_t lane = backlog.laneOf[move.letter];
  if (!allows(point.gap, lane))
    return false;
  if (left[lane].empty()) {
    passed.push_back(move.letter);
    return extent == Extent::Beginning;
  }
  if (left[lane].front() != move.letter)
    return false;
  left[lane] = left[lane].drop_front();
  matched.push_back(lane);
  return true;
}

void PathSearch::rewind(size_t matchedCount) {
  for (; matched.size() > matchedCount; matched.pop_back()) {
    llvm::ArrayRef<Letter> &events = left[matched.back()];
    events = {events.begin() - 1, events.end()};
  }
}

llvm::StringRef PathSearch::keyOf(Point point) {
  key = {point.gap, point.state};
  for (llvm::ArrayRef<Letter> events : left)
    key.push_back(events.size());
  return {reinterpret_cast<const char *>(key.data()), key.size() * sizeof(uint32_t)};
}

uint32_t PathSearch::countWays(Point point) const {
  return trace.states[point.state].moves.size() + (gaps[point.gap].to == point.state);
}

bool PathSearch::runOn(Point point) {
  // Every state can reach acceptance, so every cycle has a fork or an accepting state.
  for (;;) {
    bool accepts = trace.states[point.state].accepting;
    if (matched.size() == total && point.gap + 1 == gaps.size() &&
        (extent == Extent::Beginning || accepts)) {
      reached = point.state;
      return true;
    }
    if (accepts || countWays(point) != 1)
      break;
    if (!follow(point, 0))
      return false;
  }
  Visit visit = {searchCount, point.gap, matched.size()};
  if (visits[point.state] != visit && (failed.empty() || !failed.contains(keyOf(point)))) {
    visits[point.state] = visit;
    forks.push_back({point, 0, matched.size(), passed.size()});
  }
  return false;
}

std::optional<bool> PathSearch::search(size_t forkLimit) {
  ++searchCount;
  rewind(0);
  passed.clear();
  forks.clear();
  failed.clear();
  bool hasForgotten = false;
  if (runOn({0, gaps.front().from}))
    return true;
  while (!forks.empty()) {
    budget.check();
    if (forks.size() > forkLimit) {
      forks.erase(forks.begin(), forks.begin() + forkLimit / 2);
      hasForgotten = true;
    }
    Fork &fork = forks.back();
    Point point = fork.point;
    rewind(fork.matchedCount);
    passed.resize(fork.passedCount);
    std::optional<uint32_t> way = takeNextWay(fork);
    if (!way) {
      failed.insert(keyOf(point));
      // The same number of events, from other lanes, may yet lead on from here.
      visits[point.state] = {};
      forks.pop_back();
    } else if (follow(point, *way) && isPromising(point) && runOn(point)) {
      return true;
    }
  }
  return hasForgotten ? std::nullopt : std::optional(false);
}

bool PathSearch::finds(llvm::ArrayRef<Residuals::Stretch> stretches, Extent wanted) {
  gaps = stretches;
  extent = wanted;
  allowed.clear();
  for (const Residuals::Stretch &gap : gaps)
    for (const Lane &lane : backlog.lanes)
      allowed.push_back(!gap.to || llvm::binary_search(gap.processes, lane.process.index));
  left.clear();
  for (const Lane &lane : backlog.lanes)
    left.push_back(llvm::ArrayRef(lane.events).drop_front(lane.head));
  matched.clear();
  total = backlog.size();

  // A long backlog seldom needs its early choices revised, so at first they are not kept.
  constexpr size_t usualForkLimit = 4096;
  std::optional<bool> found = search(usualForkLimit);
  return found ? *found : search(SIZE_MAX) == true;
}

bool PathSearch::vouchesFor(Letter letter) {
  auto next = llvm::find_if(
      passed, [&](Letter other) { return backlog.laneOf[other] == backlog.laneOf[letter]; });
  return next != passed.end() ? *next == letter : statesBefore(letter).contains(reached);
}

} // namespace parley::simulate
