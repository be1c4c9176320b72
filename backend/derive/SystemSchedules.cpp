#include "backend/derive/SystemSchedules.h"

#include "ir/support/Digraph.h"

#include <algorithm>

namespace parley {

SystemSchedules::SystemSchedules(const SystemAutomata &automata, uint32_t bound, const Query &query)
    : automata(automata), vocabulary(query.vocabulary()), budget(query.budget),
      placeOf(vocabulary.processes.size()), channels(bound) {
  for (auto [place, automaton] : llvm::enumerate(automata.processes))
    placeOf[automaton.process] = place;
}

const Nfa::StateData &SystemSchedules::localState(State state, uint32_t place) const {
  static const Nfa::StateData retired = {.accepting = true};
  const Nfa &dfa = automata.processes[place].dfa;
  return states[state][place] < dfa.size() ? dfa.states[states[state][place]] : retired;
}

uint32_t SystemSchedules::endingOf(State state, uint32_t place) const {
  const ProcessAutomaton &automaton = automata.processes[place];
  State local = states[state][place];
  return local < automaton.dfa.size() ? automaton.endingOf[local] : local - automaton.dfa.size();
}

void SystemSchedules::initial(llvm::SmallVectorImpl<State> &out) {
  std::vector<uint32_t> words(automata.processes.size(), Nfa::initial);
  words.push_back(ChannelContents::empty);
  out.push_back(states.intern(words).id);
}

void SystemSchedules::moves(State state, llvm::SmallVectorImpl<Move> &out) {
  uint32_t contents = contentsOf(state);
  for (uint32_t place = 0; place < automata.processes.size(); ++place) {
    for (const Move &move : localState(state, place).moves) {
      auto [id, message, loc] = automata.letters[move.letter];
      const Event &event = vocabulary.events[id];
      if (!channels.allows(contents, event, message))
        continue;
      llvm::SmallVector<uint32_t, 32> words(states[state]);
      words[place] = move.target;
      words.back() = channels.after(contents, event, message);
      out.push_back({id.index, states.intern(words).id, move.loc});
    }
  }
}

bool SystemSchedules::accepts(State state) {
  if (contentsOf(state) != ChannelContents::empty)
    return false;
  llvm::SmallVector<uint32_t, 32> endings;
  for (uint32_t place = 0; place < automata.processes.size(); ++place) {
    if (!localState(state, place).accepting)
      return false;
    endings.push_back(endingOf(state, place));
  }
  return automata.isFinal(endings, budget);
}

llvm::BitVector SystemSchedules::findMovable(State state, llvm::ArrayRef<Letter> barred) const {
  uint32_t contents = contentsOf(state);
  llvm::SmallVector<uint32_t, 16> ready;
  // From a process to one that waits for it to send, or to make room.
  llvm::SmallVector<Digraph::Arc, 32> helps;
  for (uint32_t place = 0; place < automata.processes.size(); ++place) {
    for (const Move &move : localState(state, place).moves) {
      auto [id, message, loc] = automata.letters[move.letter];
      const Event &event = vocabulary.events[id];
      if (std::ranges::binary_search(barred, id.index))
        continue;
      if (channels.allows(contents, event, message)) {
        ready.push_back(place);
        break;
      }
      if (event.isSend() || channels.length(contents, event.channel) == 0)
        helps.emplace_back(placeOf[event.peer], place);
    }
  }
  return reachable(Digraph(automata.processes.size(), helps), ready);
}

std::optional<State> SystemSchedules::narrow(State state, llvm::ArrayRef<Letter> barred) {
  llvm::BitVector movable = findMovable(state, barred);
  for (uint32_t channel : channels.channelsIn(contentsOf(state)))
    if (!movable[placeOf[vocabulary.channels[ChannelId(channel)].receiver]])
      return std::nullopt;
  if (movable.all())
    return state;
  llvm::SmallVector<uint32_t, 32> words(states[state]);
  for (uint32_t place : movable.flip().set_bits()) {
    if (!localState(state, place).accepting)
      return std::nullopt;
    words[place] = automata.processes[place].dfa.size() + endingOf(state, place);
  }
  return states.intern(words).id;
}

} // namespace parley
