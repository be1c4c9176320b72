// Reorders an automaton of schedules so that sends stand right before their receives.

#pragma once

#include "backend/readable/Outline.h"
#include "ir/automaton/Nfa.h"

namespace parley::outline {

/// Letters for events and for whole arrows. An event's letter is its index.
class Atoms {
public:
  explicit Atoms(const Vocabulary &vocabulary);

  const Vocabulary &vocabulary;

  Letter arrow(EventId send) const { return eventCount + send.index; }
  bool isArrow(Letter letter) const { return letter >= eventCount; }
  /// Of an arrow, its send.
  EventId eventOf(Letter letter) const { return EventId(letter % eventCount); }
  /// The other end of a send, which must be in the vocabulary.
  EventId receiveOf(EventId send) const;
  /// Whether the two have no process in common.
  bool areIndependent(Letter one, Letter another) const;
  Statement statementOf(const Move &move) const;

private:
  uint32_t eventCount;
  llvm::DenseMap<std::pair<ChannelId, LabelId>, EventId> receives;
};

/// An automaton over atoms with the same scenarios as `schedules`, which is trimmed and over
/// events. A receive moves up to its send if its process can do nothing else first. Otherwise the
/// send is held back, with what depends on it, as long as that is at most `patience` events. Gives
/// nothing if that takes more than `stateLimit` states.
std::optional<Nfa> joinArrows(const Nfa &schedules, const Atoms &atoms, size_t patience,
                              size_t stateLimit, Budget &budget);

} // namespace parley::outline
