#include "backend/logic/Schedules.h"

#include "backend/automata/Minimize.h"

#include <algorithm>

namespace parley::logic {

llvm::BitVector eventsOf(const Nfa &runs, const Vocabulary &vocabulary) {
  llvm::BitVector events(vocabulary.events.size());
  for (const Nfa::StateData &state : runs.states)
    for (Move move : state.moves)
      if (move.letter != epsilon)
        events.set(move.letter);
  return events;
}

Schedules::Schedules(const Nfa &trace, const Vocabulary &vocabulary, Budget &budget)
    : vocabulary(vocabulary), nfa(trace) {
  countMessagesAhead(budget);
  surveyBeats(vocabulary.processes.size());
}

Schedules::Schedules(Nfa nfa, std::vector<Beat> beats, size_t laneCount,
                     const Vocabulary &vocabulary)
    : vocabulary(vocabulary), nfa(std::move(nfa)), beats(std::move(beats)) {
  surveyBeats(laneCount);
}

void Schedules::surveyBeats(size_t laneCount) {
  std::vector<Digraph::Arc> arcs;
  for (const Beat &beat : beats) {
    for (ProcessId partner : llvm::drop_begin(beat.lanes)) {
      arcs.emplace_back(partner.index, beat.event.process.index);
      arcs.emplace_back(beat.event.process.index, partner.index);
    }
    if (!beat.event.isSend())
      continue;
    arcs.emplace_back(beat.event.peer.index, beat.event.process.index);
    peak = std::max(peak, beat.ahead + 1);
  }
  senders = Digraph(laneCount, arcs);
}

/// Goes depth first, so that one table of lengths follows the path.
void Schedules::countMessagesAhead(Budget &budget) {
  Store<ChannelId, uint32_t> lengths(vocabulary.channels.size());
  auto run = [&](Letter letter, int direction) {
    if (letter != epsilon && !beats[letter].event.isAction())
      lengths[beats[letter].event.channel] += beats[letter].event.isSend() ? direction : -direction;
  };
  llvm::DenseMap<std::pair<EventId, uint32_t>, Letter> letters;
  auto letterOf = [&](EventId id) {
    const Event &event = vocabulary.events[id];
    uint32_t ahead = event.isSend() ? lengths[event.channel] : 0;
    auto [entry, isNew] = letters.try_emplace({id, ahead}, beats.size());
    if (isNew)
      beats.push_back({id, event, ahead, {event.process}});
    return entry->second;
  };

  struct Visit {
    State state;
    Letter enteredBy;
    uint32_t nextMove = 0;
  };
  std::vector<Visit> path = {{Nfa::initial, epsilon}};
  llvm::BitVector seen(nfa.size());
  seen.set(Nfa::initial);
  while (!path.empty()) {
    budget.check();
    Visit &visit = path.back();
    if (visit.nextMove == nfa.states[visit.state].moves.size()) {
      run(visit.enteredBy, -1);
      path.pop_back();
      continue;
    }
    Move &move = nfa.states[visit.state].moves[visit.nextMove++];
    if (move.letter != epsilon)
      move.letter = letterOf(EventId(move.letter));
    if (!seen.test(move.target)) {
      seen.set(move.target);
      run(move.letter, 1);
      path.push_back({move.target, move.letter});
    }
  }
}

std::vector<Move> Schedules::eventsOn(llvm::ArrayRef<Move> path) const {
  std::vector<Move> events;
  for (Move move : path)
    if (move.letter != epsilon)
      events.push_back({beats[move.letter].id.index, move.target, move.loc});
  return events;
}

BeatSet Schedules::where(llvm::function_ref<bool(const Beat &)> isIn) const {
  BeatSet set(beats.size());
  for (auto [letter, beat] : llvm::enumerate(beats))
    set[letter] = isIn(beat);
  return set;
}

BeatSet Schedules::matching(const LetterClass &letters) const {
  return where([&](const Beat &beat) { return beat.id && letters.matches(beat.id, vocabulary); });
}

BeatSet Schedules::on(const llvm::BitVector &processes) const {
  return where([&](const Beat &beat) { return processes.test(beat.event.process.index); });
}

llvm::BitVector Schedules::processesOf(const BeatSet &set) const {
  llvm::BitVector processes(senders.size());
  for (Letter letter : set.set_bits())
    processes.set(beats[letter].event.process.index);
  return processes;
}

llvm::BitVector Schedules::informersOf(const llvm::BitVector &processes) const {
  return reachable(senders, llvm::to_vector(processes.set_bits()));
}

std::vector<Letter> Schedules::firstAlike(Sight sight, llvm::ArrayRef<const BeatSet *> sets) const {
  std::vector<llvm::SmallVector<uint32_t, 8>> looks(beats.size());
  for (auto [look, beat] : llvm::zip_equal(looks, beats)) {
    if (sight >= Sight::Lanes) {
      look.push_back(beat.lanes.size());
      for (ProcessId lane : beat.lanes)
        look.push_back(lane.index);
    }
    if (sight == Sight::Messages)
      look.append(
          {uint32_t(beat.event.kind), beat.event.channel.index, beat.event.peer.index, beat.ahead});
  }
  for (auto [index, set] : llvm::enumerate(sets))
    for (Letter letter : set->set_bits())
      looks[letter].push_back(index);

  llvm::DenseMap<llvm::ArrayRef<uint32_t>, Letter> firstWith;
  std::vector<Letter> firsts;
  for (auto [letter, look] : llvm::enumerate(looks))
    firsts.push_back(firstWith.try_emplace(look, letter).first->second);
  return firsts;
}

Schedules Schedules::outline(llvm::ArrayRef<const BeatSet *> sets, Budget &budget) const {
  std::vector<Beat> kept;
  std::vector<Letter> renamed;
  for (auto [letter, first] : llvm::enumerate(firstAlike(Sight::Messages, sets))) {
    renamed.push_back(letter == first ? kept.size() : renamed[first]);
    if (letter == first)
      kept.push_back(beats[letter]);
  }
  Nfa blurred = nfa;
  for (Nfa::StateData &state : blurred.states)
    for (Move &move : state.moves)
      if (move.letter != epsilon)
        move.letter = renamed[move.letter];
  return {quotient(blurred, bisimulationClasses(blurred, budget)), std::move(kept), senders.size(),
          vocabulary};
}

} // namespace parley::logic
