// A graph's trace with a tag on each send. Every way to implement a graph is a way to choose these
// tags; the machines are then the projections of the tagged trace.

#pragma once

#include "ir/automaton/Nfa.h"
#include "ir/model/Vocabulary.h"

namespace parley::implement {

/// An event with the tag of its message. With no event it is an *outcome*: what the processes must
/// have in common at their ends, for `final` to compare.
struct TaggedEvent {
  EventId event;
  uint32_t tag = 0;

  bool isOutcome() const { return !event; }
};

/// Numbers tagged events densely.
class TaggedLetters {
public:
  Letter letterOf(EventId event, uint32_t tag = 0) {
    auto [entry, isNew] = letters.try_emplace({event.index + 1, tag}, events.size());
    if (isNew)
      events.push_back({event, tag});
    return entry->second;
  }
  Letter outcome(uint32_t number) { return letterOf({}, number); }

  TaggedEvent operator[](Letter letter) const { return events[letter]; }
  size_t size() const { return events.size(); }

private:
  std::vector<TaggedEvent> events;
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, Letter> letters;
};

/// Each word is a schedule followed by one outcome. Receives and actions have the tag 0 here, as a
/// receive's tag is that of its send.
struct TaggedTrace {
  static constexpr State done = 1;

  TaggedTrace() { automaton.addState(true); }

  TaggedLetters letters;
  Nfa automaton;

  void addEnd(State state, uint32_t outcome) {
    automaton.addMove(state, letters.outcome(outcome), done);
  }
};

} // namespace parley::implement
