#include "backend/derive/implement/Memories.h"

#include "backend/automata/Minimize.h"
#include "ir/support/Interner.h"

namespace parley::implement {
namespace {

class NoMemory final : public Memory {
public:
  Values initial() override { return {0}; }
  Values during(uint32_t, State, uint32_t) override { return {0}; }
  uint32_t outcome(uint32_t) override { return 0; }
};

/// A branch is a move out of a state that has several.
class Branches final : public Memory {
public:
  Branches(const Nfa &trace, Neighbors neighbors) : trace(trace), neighbors(neighbors) {}

  Values initial() override { return guessNext(none, none, Nfa::initial); }

  Values during(uint32_t value, State state, uint32_t way) override {
    if (trace.states[state].moves.size() == 1)
      return {value};
    Interner::Words window = windows[value];
    if (neighbors != Neighbors::None && window[Next] != way)
      return {};
    return guessNext(neighbors == Neighbors::Both ? window[Current] : none,
                     branches.intern({state, way}).id, trace.states[state].moves[way].target);
  }

  uint32_t outcome(uint32_t value) override { return value; }

private:
  /// The next branch is kept as a way out of the state where the current one ends.
  enum Slot : uint8_t { Previous, Current, Next };
  static constexpr uint32_t none = UINT32_MAX;

  Values guessNext(uint32_t previous, uint32_t current, State onward) {
    if (neighbors == Neighbors::None)
      return {windows.intern({previous, current, none}).id};
    while (trace.states[onward].moves.size() == 1)
      onward = trace.states[onward].moves.front().target;
    Values values;
    for (uint32_t way = 0; way < std::max<size_t>(1, trace.states[onward].moves.size()); ++way)
      values.push_back(windows.intern({previous, current, way}).id);
    return values;
  }

  const Nfa &trace;
  Neighbors neighbors;
  Interner branches;
  Interner windows;
};

} // namespace

std::unique_ptr<Memory> rememberNothing() { return std::make_unique<NoMemory>(); }

PlacedTrace withFewBranches(const Nfa &trace, const Vocabulary &vocabulary, Budget &budget) {
  PlacedTrace result = {compact(trace, budget)};
  llvm::append_range(result.events, vocabulary.events.ids());
  Nfa &automaton = result.automaton;
  State end = automaton.addState(true);
  for (State state = 0; state < end; ++state)
    if (std::exchange(automaton.states[state].accepting, false))
      automaton.addMove(state, epsilon, end);
  return result;
}

std::unique_ptr<Memory> rememberBranches(const PlacedTrace &trace, Neighbors neighbors) {
  return std::make_unique<Branches>(trace.automaton, neighbors);
}

} // namespace parley::implement
