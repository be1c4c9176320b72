#include "backend/readable/words/Arrows.h"

#include "backend/readable/words/Transit.h"
#include "ir/support/Interner.h"

#include <map>

namespace parley::outline {
namespace {

/// How far writing differs from reading.
struct Lag {
  State state = Nfa::initial;
  /// Read and not yet written, oldest first.
  llvm::SmallVector<Move> held;
  /// Receives that are written and not yet read.
  llvm::SmallVector<EventId> ahead;
  /// How many half messages are written and not yet received.
  std::map<ChannelId, uint32_t> halves;

  llvm::SmallVector<uint32_t, 16> words() const {
    llvm::SmallVector<uint32_t, 16> words = {state, uint32_t(held.size()), uint32_t(ahead.size())};
    for (const Move &move : held)
      words.push_back(move.letter);
    for (EventId receive : ahead)
      words.push_back(receive.index);
    for (auto [channel, count] : halves)
      words.append({channel.index, count});
    return words;
  }
};

class ArrowJoiner {
public:
  ArrowJoiner(const Nfa &schedules, const Atoms &atoms, size_t patience, Budget &budget)
      : schedules(schedules), atoms(atoms), patience(patience), budget(budget),
        transit(schedules, atoms.vocabulary, budget) {}

  std::optional<Nfa> run(size_t stateLimit) && {
    lags.intern(Lag().words());
    stateOfLag.push_back(Nfa::initial);
    pending.emplace_back(Nfa::initial, Lag());
    while (!pending.empty()) {
      if (lags.size() > stateLimit)
        return std::nullopt;
      auto [source, lag] = std::move(pending.back());
      pending.pop_back();
      result.states[source].accepting = schedules.states[lag.state].accepting;
      for (const Move &move : schedules.states[lag.state].moves)
        follow(source, lag, move);
    }
    return std::move(result);
  }

private:
  const Event &eventOf(const Move &move) const {
    return atoms.vocabulary.events[EventId(move.letter)];
  }

  void follow(State source, Lag lag, const Move &move) {
    budget.check();
    lag.state = move.target;
    if (auto *paid = llvm::find(lag.ahead, EventId(move.letter)); paid != lag.ahead.end())
      lag.ahead.erase(paid);
    else if (move.letter != epsilon)
      lag.held.push_back(move);
    written = source;
    while (writeWhole(lag) || writeHalf(lag)) {
    }
    auto [id, isNew] = lags.intern(lag.words());
    if (isNew) {
      stateOfLag.push_back(written == source ? result.addState() : written);
      pending.emplace_back(stateOfLag.back(), std::move(lag));
    }
    if (stateOfLag[id] != written)
      result.addMove(written, epsilon, stateOfLag[id]);
  }

  void write(Letter letter, Loc loc) {
    State next = result.addState();
    result.addMove(std::exchange(written, next), letter, next, loc);
  }

  Move *firstHeld(Lag &lag, ProcessId process) const {
    auto *found =
        llvm::find_if(lag.held, [&](const Move &move) { return eventOf(move).process == process; });
    return found == lag.held.end() ? nullptr : found;
  }

  /// Writes one atom that is not a half send, if there is one.
  bool writeWhole(Lag &lag) {
    for (Move &move : lag.held) {
      const Event &event = eventOf(move);
      if (firstHeld(lag, event.process) != &move)
        continue;
      bool isBehindHalf = lag.halves.contains(event.channel);
      if (event.isSend() ? isBehindHalf || !takeReceive(lag, move)
                         : event.isReceive() && !isBehindHalf)
        continue;
      if (event.isReceive() && --lag.halves[event.channel] == 0)
        lag.halves.erase(event.channel);
      write(event.isSend() ? atoms.arrow(EventId(move.letter)) : move.letter, move.loc);
      lag.held.erase(&move);
      return true;
    }
    return false;
  }

  /// Counts the receive of the oldest message in its channel as written, if it can come next.
  bool takeReceive(Lag &lag, const Move &send) const {
    const Event &event = eventOf(send);
    EventId receive = atoms.receiveOf(EventId(send.letter));
    if (Move *next = firstHeld(lag, event.peer)) {
      if (next->letter != receive.index)
        return false;
      lag.held.erase(next);
      return true;
    }
    auto isOnPeer = [&](EventId id) { return atoms.vocabulary.events[id].process == event.peer; };
    if (llvm::any_of(lag.ahead, isOnPeer) || !transit.isReceivedNext(lag.state, event.channel))
      return false;
    lag.ahead.insert(llvm::lower_bound(lag.ahead, receive), receive);
    return true;
  }

  /// Whether the send waits for processes that in turn wait for it: its message crosses another.
  bool waitsForItself(Lag &lag, const Move &send) const {
    const Move *waiting = &send;
    for (size_t step = 0; waiting && step < lag.held.size(); ++step)
      if (waiting = firstHeld(lag, eventOf(*waiting).peer); waiting == &send)
        return true;
    return false;
  }

  /// Writes one send by itself, if holding it back is of no use.
  bool writeHalf(Lag &lag) {
    auto *send = llvm::find_if(lag.held, [&](const Move &move) {
      const Event &event = eventOf(move);
      return event.isSend() && firstHeld(lag, event.process) == &move &&
             (lag.held.size() > patience || transit.outlastsLoop(lag.state, event.channel) ||
              waitsForItself(lag, move));
    });
    if (send == lag.held.end())
      return false;
    ++lag.halves[eventOf(*send).channel];
    write(send->letter, send->loc);
    lag.held.erase(send);
    return true;
  }

  const Nfa &schedules;
  const Atoms &atoms;
  size_t patience;
  Budget &budget;
  Transit transit;
  Interner lags;
  std::vector<State> stateOfLag;
  std::vector<std::pair<State, Lag>> pending;
  Nfa result;
  /// The state after the last atom written.
  State written = Nfa::initial;
};

} // namespace

Atoms::Atoms(const Vocabulary &vocabulary)
    : vocabulary(vocabulary), eventCount(vocabulary.events.size()) {
  for (EventId id : vocabulary.events.ids())
    if (const Event &event = vocabulary.events[id]; event.isReceive())
      receives[{event.channel, event.label}] = id;
}

EventId Atoms::receiveOf(EventId send) const {
  return receives.at({vocabulary.events[send].channel, vocabulary.events[send].label});
}

bool Atoms::areIndependent(Letter one, Letter another) const {
  auto isOn = [&](Letter letter, ProcessId process) {
    const Event &event = vocabulary.events[eventOf(letter)];
    return event.process == process || (isArrow(letter) && event.peer == process);
  };
  const Event &event = vocabulary.events[eventOf(one)];
  return !isOn(another, event.process) && !(isArrow(one) && isOn(another, event.peer));
}

Statement Atoms::statementOf(const Move &move) const {
  EventId event = eventOf(move.letter);
  if (!isArrow(move.letter))
    return {.event = event, .loc = move.loc};
  return {
      .kind = Statement::Kind::Arrow, .event = event, .receive = receiveOf(event), .loc = move.loc};
}

std::optional<Nfa> joinArrows(const Nfa &schedules, const Atoms &atoms, size_t patience,
                              size_t stateLimit, Budget &budget) {
  return ArrowJoiner(schedules, atoms, patience, budget).run(stateLimit);
}

} // namespace parley::outline
