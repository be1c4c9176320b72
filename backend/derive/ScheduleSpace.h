// The schedules within a bound of a set of scenarios, as an automaton that is made on demand.

#pragma once

#include "backend/automata/Acceptor.h"
#include "ir/model/Vocabulary.h"
#include "ir/support/Interner.h"

#include <optional>

namespace parley {

/// Its letters are event indexes, and it has no silent moves. It accepts only complete schedules
/// within one bound, and with each of them all the others of its scenario within that bound.
class ScheduleSpace {
public:
  virtual ~ScheduleSpace() = default;

  /// Both append to `out`. States are numbered densely from 0.
  virtual void initial(llvm::SmallVectorImpl<State> &out) = 0;
  virtual void moves(State state, llvm::SmallVectorImpl<Move> &out) = 0;
  virtual bool accepts(State state) = 0;

  /// May be true only if, on every way from `state` to acceptance, the next event of some process
  /// is in `barred`, which is sorted. Saying so early spares a search most of its dead ends.
  virtual bool isDoomed(State /*state*/, llvm::ArrayRef<Letter> /*barred*/) { return false; }
};

/// Numbers what the channels can hold together. A token is whatever tells messages apart.
class ChannelContents {
public:
  static constexpr uint32_t empty = 0;

  explicit ChannelContents(uint32_t bound) : bound(bound) { table.intern({}); }

  /// For a send, whether there is room; for a receive, whether its token is the oldest.
  bool allows(uint32_t contents, const Event &event, uint32_t token) const;
  /// For an event that is allowed.
  uint32_t after(uint32_t contents, const Event &event, uint32_t token);
  size_t length(uint32_t contents, ChannelId channel) const;
  /// The channel of each message, sorted.
  Interner::Words channelsIn(uint32_t contents) const {
    return table[contents].take_front(table[contents].size() / 2);
  }

private:
  uint32_t bound;
  /// The channel of each message, and then the token of each, oldest first in a channel.
  Interner table;
};

/// The words of an acceptor that are complete schedules within the bound. The acceptor need not
/// look at the channels, and is shown only events that they allow.
class BoundedSchedules final : public ScheduleSpace {
public:
  /// `alphabet` has a move for each event, of which only the letter and the location count.
  BoundedSchedules(Acceptor &acceptor, std::vector<Move> alphabet, uint32_t bound,
                   const Vocabulary &vocabulary)
      : acceptor(acceptor), alphabet(std::move(alphabet)), vocabulary(vocabulary), channels(bound) {
  }

  void initial(llvm::SmallVectorImpl<State> &out) override;
  void moves(State state, llvm::SmallVectorImpl<Move> &out) override;
  bool accepts(State state) override;

private:
  Acceptor &acceptor;
  std::vector<Move> alphabet;
  const Vocabulary &vocabulary;
  ChannelContents channels;
  /// The acceptor's state and the contents of the channels.
  Interner states;
};

/// The first move on each letter.
std::vector<Move> alphabetOf(const Nfa &nfa);

} // namespace parley
