#include "backend/derive/ScheduleSpace.h"

#include "llvm/ADT/DenseSet.h"

#include <algorithm>

namespace parley {

size_t ChannelContents::length(uint32_t contents, ChannelId channel) const {
  Interner::Words channels = channelsIn(contents);
  return std::ranges::equal_range(channels, channel.index).size();
}

bool ChannelContents::allows(uint32_t contents, const Event &event, uint32_t token) const {
  if (event.isAction())
    return true;
  Interner::Words channels = channelsIn(contents);
  auto queue = std::ranges::equal_range(channels, event.channel.index);
  if (event.isSend())
    return queue.size() < bound;
  return !queue.empty() && queue.begin()[channels.size()] == token;
}

uint32_t ChannelContents::after(uint32_t contents, const Event &event, uint32_t token) {
  if (event.isAction())
    return contents;
  Interner::Words channels = channelsIn(contents);
  auto queue = std::ranges::equal_range(channels, event.channel.index);
  size_t place = (event.isSend() ? queue.end() : queue.begin()) - channels.begin();
  llvm::SmallVector<uint32_t, 32> words(table[contents]);
  if (event.isSend()) {
    words.insert(words.begin() + channels.size() + place, token);
    words.insert(words.begin() + place, event.channel.index);
  } else {
    words.erase(words.begin() + channels.size() + place);
    words.erase(words.begin() + place);
  }
  return table.intern(words).id;
}

void BoundedSchedules::initial(llvm::SmallVectorImpl<State> &out) {
  llvm::SmallVector<State> first;
  acceptor.initial(first);
  for (State state : first)
    out.push_back(states.intern({state, ChannelContents::empty}).id);
}

void BoundedSchedules::moves(State state, llvm::SmallVectorImpl<Move> &out) {
  State inner = states[state][0];
  uint32_t contents = states[state][1];
  llvm::SmallVector<State> targets;
  for (const Move &move : alphabet) {
    Event event = vocabulary.events[EventId(move.letter)];
    if (!channels.allows(contents, event, event.label.index))
      continue;
    targets.clear();
    acceptor.step(inner, move.letter, targets);
    if (targets.empty())
      continue;
    uint32_t next = channels.after(contents, event, event.label.index);
    for (State target : targets)
      out.push_back({move.letter, states.intern({target, next}).id, move.loc});
  }
}

bool BoundedSchedules::accepts(State state) {
  return states[state][1] == ChannelContents::empty && acceptor.accepts(states[state][0]);
}

std::vector<Move> alphabetOf(const Nfa &nfa) {
  std::vector<Move> alphabet;
  llvm::DenseSet<Letter> seen;
  for (const Nfa::StateData &state : nfa.states)
    for (const Move &move : state.moves)
      if (move.letter != epsilon && seen.insert(move.letter).second)
        alphabet.push_back(move);
  return alphabet;
}

} // namespace parley
