#include "backend/readable/words/Transit.h"

#include "ir/support/Digraph.h"

namespace parley::outline {

Transit::Transit(const Nfa &schedules, const Vocabulary &vocabulary, Budget &budget) {
  std::vector<std::pair<State, ChannelId>> found;
  auto placeOf = [&](State state, ChannelId channel) {
    auto [entry, isNew] = places.try_emplace({state, channel}, found.size());
    if (isNew)
      found.emplace_back(state, channel);
    return entry->second;
  };
  auto eventOf = [&](const Move &move) {
    return move.letter == epsilon ? Event{Event::Kind::Action}
                                  : vocabulary.events[EventId(move.letter)];
  };
  for (const Nfa::StateData &state : schedules.states)
    for (const Move &move : state.moves)
      if (eventOf(move).isSend())
        placeOf(move.target, eventOf(move).channel);

  std::vector<Digraph::Arc> arcs;
  std::vector<Digraph::Arc> arcsOfSender;
  std::vector<uint32_t> distracted;
  for (uint32_t place = 0; place < found.size(); ++place) {
    budget.check();
    auto [state, channel] = found[place];
    for (const Move &move : schedules.states[state].moves) {
      Event event = eventOf(move);
      if (event.isReceive() && event.channel == channel)
        continue;
      arcs.emplace_back(place, placeOf(move.target, channel));
      if (event.process == vocabulary.channels[channel].receiver)
        distracted.push_back(place);
      if (event.process == vocabulary.channels[channel].sender)
        arcsOfSender.push_back(arcs.back());
    }
  }

  Digraph graph(found.size(), arcs);
  receivedNext = reachable(graph.reversed(), distracted).flip();
  Components components = findComponents(graph);
  llvm::BitVector busy(components.size());
  for (auto [source, target] : arcsOfSender)
    if (components.of[source] == components.of[target])
      busy.set(components.of[source]);
  for (uint32_t component : components.of)
    looping.push_back(busy[component]);
}

} // namespace parley::outline
