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
