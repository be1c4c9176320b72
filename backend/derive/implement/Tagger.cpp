#include "backend/derive/implement/Tagger.h"

#include "backend/automata/Basics.h"
#include "backend/automata/Product.h"

#include "llvm/ADT/MapVector.h"

namespace parley::implement {

std::optional<TaggedTrace> tagTrace(const PlacedTrace &trace, Memory &memory,
                                    const Vocabulary &vocabulary, Budget &budget,
                                    size_t stateLimit) {
  TaggedTrace tagged;
  llvm::MapVector<std::pair<State, uint32_t>, State> states;
  llvm::DenseMap<std::pair<Letter, uint32_t>, uint32_t> tags;
  auto stateOf = [&](State state, uint32_t value) {
    auto [entry, isNew] = states.try_emplace({state, value});
    if (isNew)
      entry->second = tagged.automaton.addState();
    return entry->second;
  };
  auto letterOf = [&](Letter place, uint32_t value) {
    if (place == epsilon)
      return epsilon;
    EventId event = trace.events[place];
    if (!vocabulary.events[event].isSend())
      return tagged.letters.letterOf(event);
    return tagged.letters.letterOf(event,
                                   tags.try_emplace({place, value}, tags.size()).first->second);
  };

  for (uint32_t value : memory.initial())
    tagged.automaton.addMove(Nfa::initial, epsilon, stateOf(Nfa::initial, value));
  for (size_t next = 0; next < states.size(); ++next) {
    budget.addStates();
    if (states.size() > stateLimit)
      return std::nullopt;
    auto [key, source] = *(states.begin() + next);
    auto [state, value] = key;
    if (trace.automaton.states[state].accepting)
      tagged.addEnd(source, memory.outcome(value));
    for (auto [way, move] : llvm::enumerate(trace.automaton.states[state].moves))
      for (uint32_t now : memory.during(value, state, way))
        tagged.automaton.addMove(source, letterOf(move.letter, now), stateOf(move.target, now),
                                 move.loc);
  }
  tagged.automaton = trim(tagged.automaton);
  return tagged;
}

TaggedTrace leaveUntagged(const Nfa &trace) {
  TaggedTrace tagged;
  Nfa &automaton = tagged.automaton;
  State first = appendStates(automaton, trace);
  for (State state = first; state < automaton.size(); ++state) {
    for (Move &move : automaton.states[state].moves)
      if (move.letter != epsilon)
        move.letter = tagged.letters.letterOf(EventId(move.letter));
    if (std::exchange(automaton.states[state].accepting, false))
      tagged.addEnd(state, 0);
  }
  automaton.addMove(Nfa::initial, epsilon, first);
  return tagged;
}

} // namespace parley::implement
