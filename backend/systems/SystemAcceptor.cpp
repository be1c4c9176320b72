#include "backend/systems/SystemAcceptor.h"

#include "llvm/ADT/SetVector.h"

namespace parley {

SystemAcceptor::SystemAcceptor(Tabulator &tabulator, Budget &budget, ProcessId only)
    : tabulator(tabulator), budget(budget), only(only) {
  for (auto [index, table] : llvm::enumerate(tabulator.tables().threads)) {
    if (only && table.process != only)
      continue;
    placeOf[table.process] = followed.size();
    followed.push_back(index);
  }
}

void SystemAcceptor::initial(llvm::SmallVectorImpl<State> &out) {
  Words words;
  for (uint32_t table : followed)
    words.push_back(tabulator.tables().threads[table].initial);
  out.push_back(states.intern(words).id);
}

/// Runs through the moves without an event that leave no choice, such as the release of a lock.
/// Otherwise the thread would remember its last event while the others go on.
LocalId SystemAcceptor::skipAhead(uint32_t table, LocalId start) {
  // Such moves can go round in a circle.
  constexpr int mostMoves = 64;
  LocalId current = start;
  for (int count = 0; count < mostMoves; ++count) {
    tabulator.expand(table, current);
    const LocalState &state = stateOf(table, current);
    if (state.moves.size() != 1 || !state.inputs.empty() || state.isAtEnd() ||
        state.moves.front().event || state.moves.front().target == nowhere)
      break;
    current = state.moves.front().target;
  }
  return current;
}

/// The states that a thread can come to without an event.
llvm::SmallVector<LocalId> SystemAcceptor::closureOf(uint32_t table, LocalId start) {
  llvm::SmallSetVector<LocalId, 8> reached;
  reached.insert(start);
  for (size_t next = 0; next < reached.size(); ++next) {
    tabulator.expand(table, reached[next]);
    for (const LocalMove &move : stateOf(table, reached[next]).moves)
      if (!move.event && move.target != nowhere)
        reached.insert(move.target);
  }
  return llvm::to_vector(reached);
}

/// `tag` is that of the message to receive.
llvm::SmallVector<LocalMove, 2> SystemAcceptor::movesOn(uint32_t table, LocalId start, EventId id,
                                                        int32_t tag) {
  Event event = tabulator.frames.vocabulary.events[id];
  llvm::SmallVector<LocalMove, 2> moves;
  auto addMatching = [&](llvm::ArrayRef<LocalMove> candidates) {
    llvm::copy_if(candidates, std::back_inserter(moves),
                  [id](const LocalMove &move) { return move.event == id; });
  };
  for (LocalId state : closureOf(table, start)) {
    addMatching(stateOf(table, state).moves);
    for (uint32_t input = 0; input < stateOf(table, state).inputs.size(); ++input) {
      uint32_t channel = stateOf(table, state).inputs[input].channel;
      if (!event.isReceive() || tabulator.tables().channels[channel].id != event.channel)
        continue;
      uint32_t message = tabulator.messageOf(channel, {event.label, tag});
      tabulator.listen(table, state, input, message);
      addMatching(stateOf(table, state).inputs[input].movesOn(message));
    }
  }
  return moves;
}

void SystemAcceptor::step(State state, Letter letter, llvm::SmallVectorImpl<State> &out) {
  budget.check();
  Event event = tabulator.frames.vocabulary.events[EventId(letter)];
  if (only && event.process != only)
    return out.push_back(state);
  auto place = placeOf.find(event.process);
  if (place == placeOf.end())
    return;

  Words words(states[state]);
  size_t entry = followed.size();
  while (entry < words.size() && (words[entry] < event.channel.index ||
                                  (words[entry] == event.channel.index && event.isSend())))
    entry += 2;
  int32_t tag = 0;
  if (event.isReceive() && !only) {
    tag = words[entry + 1];
    words.erase(words.begin() + entry, words.begin() + entry + 2);
  }
  for (const LocalMove &move :
       movesOn(followed[place->second], words[place->second], EventId(letter), tag)) {
    Words after = words;
    after[place->second] = skipAhead(followed[place->second], move.target);
    if (event.isSend() && !only) {
      int32_t sent = tabulator.tables().channels[move.subject].messages[move.operand].tag;
      after.insert(after.begin() + entry, {event.channel.index, uint32_t(sent)});
    }
    out.push_back(states.intern(after).id);
  }
}

bool SystemAcceptor::accepts(State state) {
  std::vector<llvm::SmallSetVector<uint32_t, 2>> indexes(followed.size());
  for (auto [table, local, own] : llvm::zip_first(followed, states[state], indexes))
    for (LocalId member : closureOf(table, local))
      own.insert_range(stateOf(table, member).endings);
  std::vector<Endings> endings(followed.size());
  for (auto [table, own, all] : llvm::zip_equal(followed, indexes, endings))
    for (uint32_t index : own)
      all.push_back(&tabulator.tables().threads[table].endings[index]);
  return canBeFinal(tabulator.frames, endings, tabulator.frames.initialShared(), budget);
}

} // namespace parley
