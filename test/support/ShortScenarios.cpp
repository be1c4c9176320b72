#include "test/support/ShortScenarios.h"

#include <deque>

namespace parley::test {
namespace {

/// In events, but no more than one too many.
std::vector<size_t> distancesToEnd(const Nfa &nfa, size_t maxEvents) {
  std::vector<size_t> distances(nfa.size(), maxEvents + 1);
  for (std::vector<size_t> before; std::exchange(before, distances) != distances;) {
    for (auto [state, distance] : llvm::zip(nfa.states, distances)) {
      distance = state.accepting ? 0 : distance;
      for (const Move &move : state.moves)
        distance = std::min(distance, distances[move.target] + (move.letter != epsilon));
    }
  }
  return distances;
}

} // namespace

size_t countEvents(const Scenario &scenario) {
  return llvm::sum_of(llvm::map_range(scenario, [](const auto &lane) { return lane.size(); }));
}

std::set<Columns> shortColumnsOf(const Nfa &nfa, size_t maxEvents, const Vocabulary &vocabulary) {
  using Place = std::tuple<State, size_t, Columns>;
  std::vector<size_t> eventsLeft = distancesToEnd(nfa, maxEvents);
  std::set<Columns> scenarios;
  std::set<Place> seen;
  std::vector<Place> open = {{Nfa::initial, 0, {}}};
  while (!open.empty()) {
    auto [state, length, begun] = std::move(open.back());
    open.pop_back();
    if (length + eventsLeft[state] > maxEvents || !seen.emplace(state, length, begun).second)
      continue;
    if (nfa.states[state].accepting)
      scenarios.insert(begun);
    for (const Move &move : nfa.states[state].moves) {
      Columns longer = begun;
      if (move.letter != epsilon)
        longer[vocabulary.events[EventId(move.letter)].process].push_back(move.letter);
      open.emplace_back(move.target, length + (move.letter != epsilon), std::move(longer));
    }
  }
  return scenarios;
}

std::set<Scenario> shortScenariosOf(const Nfa &nfa, size_t maxEvents, const Vocabulary &vocabulary,
                                    const ChartOptions &options) {
  std::set<Scenario> scenarios;
  for (const Columns &columns : shortColumnsOf(nfa, maxEvents, vocabulary)) {
    Scenario scenario(options.processes);
    for (const auto &[process, letters] : columns)
      for (Letter letter : letters)
        scenario[process.index].push_back(chartEventOf(EventId(letter), vocabulary));
    scenarios.insert(std::move(scenario));
  }
  return scenarios;
}

std::optional<size_t> leastBoundOf(const Scenario &scenario, const ChartOptions &options) {
  std::vector<size_t> done(scenario.size());
  std::map<std::tuple<unsigned, unsigned, unsigned>, std::deque<unsigned>> channels;
  auto runOne = [&](size_t bound) {
    for (auto [lane, position] : llvm::zip(scenario, done)) {
      if (position == lane.size())
        continue;
      ChartEvent event = lane[position];
      std::deque<unsigned> &channel = channels[options.channelOf(event)];
      if (event.kind == Event::Kind::Send) {
        if (channel.size() == bound)
          continue;
        channel.push_back(event.name);
      } else if (event.kind == Event::Kind::Receive) {
        if (channel.empty() || channel.front() != event.name)
          continue;
        channel.pop_front();
      }
      ++position;
      return true;
    }
    return false;
  };
  size_t bound = 1;
  size_t left = countEvents(scenario);
  while (left > 0 && bound <= countEvents(scenario)) {
    if (runOne(bound))
      --left;
    else
      ++bound;
  }
  bool isDrained = llvm::all_of(channels, [](const auto &entry) { return entry.second.empty(); });
  return left == 0 && isDrained ? std::optional(bound) : std::nullopt;
}

} // namespace parley::test
