// The schedules within a bound of a set of scenarios, as an automaton that is made on demand.

#pragma once

#include "ir/automaton/Nfa.h"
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

  /// A state with the same ways to acceptance on which the next event of no process is in `barred`,
  /// which is sorted. It may give nothing if there is no such way. That spares a search most of its
  /// dead ends, and forgetting what no longer matters spares it many states.
  virtual std::optional<State> narrow(State state, llvm::ArrayRef<Letter> /*barred*/) {
    return state;
  }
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

/// The first move on each letter.
std::vector<Move> alphabetOf(const Nfa &nfa);

} // namespace parley
