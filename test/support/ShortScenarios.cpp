#include "test/support/ShortScenarios.h"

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

std::set<Scenario> shortScenariosOf(const Nfa &nfa, size_t maxEvents, const Vocabulary &vocabulary,
                                    const ChartOptions &options) {
  std::vector<size_t> eventsLeft = distancesToEnd(nfa, maxEvents);
  std::set<Scenario> scenarios;
  std::set<std::pair<State, Scenario>> seen;
  std::vector<std::pair<State, Scenario>> open = {{Nfa::initial, Scenario(options.processes)}};
  while (!open.empty()) {
    auto [state, begun] = open.back();
    open.pop_back();
    if (countEvents(begun) + eventsLeft[state] > maxEvents || !seen.emplace(state, begun).second)
      continue;
    if (nfa.states[state].accepting)
      scenarios.insert(begun);
    for (const Move &move : nfa.states[state].moves) {
      Scenario &longer = open.emplace_back(move.target, begun).second;
      if (move.letter == epsilon)
        continue;
      ChartEvent event = chartEventOf(EventId(move.letter), vocabulary);
      longer[event.process].push_back(event);
    }
  }
  return scenarios;
}

} // namespace parley::test
