#include "backend/derive/Excerpts.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/MapVector.h"

#include <algorithm>

namespace parley {
namespace {

/// The states that have one way in and one way out, and do not accept.
llvm::BitVector statesInsideChains(const Nfa &nfa) {
  std::vector<uint32_t> waysIn(nfa.size());
  for (const Nfa::StateData &state : nfa.states)
    for (const Move &move : state.moves)
      ++waysIn[move.target];
  llvm::BitVector inside(nfa.size());
  for (auto [state, data] : llvm::drop_begin(llvm::enumerate(nfa.states)))
    inside[state] = waysIn[state] == 1 && data.moves.size() == 1 && !data.accepting;
  return inside;
}

} // namespace

Excerpts::Excerpts(const Nfa &whole, Audience audienceOf) {
  llvm::BitVector inside = statesInsideChains(whole);
  auto addLink = [&](const Move &move) {
    if (move.letter == epsilon)
      return;
    auto [first, second] = audienceOf(move.letter);
    (first ? seenBy[first] : seenByAll).push_back(links.size());
    if (second)
      seenBy[second].push_back(links.size());
    links.push_back({uint32_t(chains.size()), move});
  };

  llvm::MapVector<State, State> numbers;
  numbers[Nfa::initial] = Nfa::initial;
  for (State source = 0; source < numbers.size(); ++source) {
    const Nfa::StateData &data = whole.states[(numbers.begin() + source)->first];
    junctions.states.resize(source + 1);
    junctions.states[source].accepting = data.accepting;
    for (Move move : data.moves) {
      for (; inside[move.target]; move = whole.states[move.target].moves.front())
        addLink(move);
      addLink(move);
      chains.push_back({source, numbers.try_emplace(move.target, numbers.size()).first->second});
    }
  }
}

Excerpts::Excerpts(const Nfa &trace, const Vocabulary &vocabulary)
    : Excerpts(trace, [&](Letter event) {
        return std::pair(vocabulary.events[EventId(event)].process, ProcessId());
      }) {}

Nfa Excerpts::of(ProcessId process) const {
  std::vector<uint32_t> seen;
  std::ranges::merge(seenBy.at(process), seenByAll, std::back_inserter(seen));
  Nfa excerpt = junctions;
  auto next = seen.begin();
  for (auto [index, chain] : llvm::enumerate(chains)) {
    State state = chain.source;
    Move last = {epsilon};
    for (; next != seen.end() && links[*next].chain == index; ++next) {
      if (last.letter != epsilon) {
        State between = excerpt.addState();
        excerpt.addMove(std::exchange(state, between), last.letter, between, last.loc);
      }
      last = links[*next].move;
    }
    excerpt.addMove(state, last.letter, chain.target, last.loc);
  }
  return excerpt;
}

} // namespace parley
