// A model's representative schedules, over letters that say enough to follow each message.

#pragma once

#include "ir/automaton/Nfa.h"
#include "ir/pattern/LetterClass.h"
#include "ir/support/Budget.h"
#include "ir/support/Digraph.h"

namespace parley::logic {

/// An event, and for a send its place in the channel.
///
/// The events of a *lane* happen in the order in which they are read. A lane is a process, except
/// that it has one for each view of a product, or for each branch of a `par` in a `FanOut`. `event`
/// names lanes, not processes.
struct Beat {
  /// None if the beat only orders lanes. No class matches it then.
  EventId id;
  Event event;
  /// The messages that are in the channel before a send.
  uint32_t ahead = 0;
  /// `event.process`, and then any others that do an action together with it.
  llvm::SmallVector<ProcessId, 2> lanes;
};

/// By letter.
using BeatSet = llvm::BitVector;

/// The events on the moves of an automaton over event indexes.
llvm::BitVector eventsOf(const Nfa &runs, const Vocabulary &vocabulary);

class Schedules {
public:
  /// `trace` is over event indexes. All ways to a state must leave equally many messages in each
  /// channel, as they do if it can reach the end of a complete schedule.
  Schedules(const Nfa &trace, const Vocabulary &vocabulary, Budget &budget);
  /// For a model whose lanes are not its processes. `nfa` is over the indexes of `beats`.
  Schedules(Nfa nfa, std::vector<Beat> beats, size_t laneCount, const Vocabulary &vocabulary);

  const Vocabulary &vocabulary;
  /// The trace, with the indexes of `beats` for letters.
  Nfa nfa;
  std::vector<Beat> beats;
  /// The most messages that a channel holds.
  uint32_t peak = 0;

  /// The moves of a path of `nfa` that are not silent, with event indexes for letters.
  std::vector<Move> eventsOn(llvm::ArrayRef<Move> path) const;

  BeatSet all() const { return BeatSet(beats.size(), true); }
  BeatSet where(llvm::function_ref<bool(const Beat &)> isIn) const;
  BeatSet matching(const LetterClass &letters) const;
  BeatSet on(const llvm::BitVector &processes) const;
  llvm::BitVector processesOf(const BeatSet &set) const;
  /// These processes, and those from which a chain of messages can lead to one of them.
  llvm::BitVector informersOf(const llvm::BitVector &processes) const;

  /// How much a formula can see of a beat's place in the order. Each takes in the one before.
  enum class Sight : uint8_t { Nothing, Lanes, Messages };
  /// By letter: the first that looks the same and is in the same ones of the sets.
  std::vector<Letter> firstAlike(Sight sight, llvm::ArrayRef<const BeatSet *> sets = {}) const;
  /// A smaller model, with one letter for all that only other sets tell apart. A formula whose
  /// classes match these sets is true of a scenario there exactly if it is of one here.
  Schedules outline(llvm::ArrayRef<const BeatSet *> sets, Budget &budget) const;

private:
  void countMessagesAhead(Budget &budget);
  void surveyBeats(size_t laneCount);

  /// From each lane to those that send to it, or act together with it.
  Digraph senders;
};

} // namespace parley::logic
