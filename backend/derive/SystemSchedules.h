// The complete runs of communicating finite-state machines whose channels are bounded.

#pragma once

#include "backend/derive/ScheduleSpace.h"
#include "backend/derive/SystemAutomata.h"

namespace parley {

class SystemSchedules final : public ScheduleSpace {
public:
  SystemSchedules(const SystemAutomata &automata, uint32_t bound, const Query &query);

  void initial(llvm::SmallVectorImpl<State> &out) override;
  void moves(State state, llvm::SmallVectorImpl<Move> &out) override;
  bool accepts(State state) override;
  /// A process that can never move again *retires*: all that is kept of it is how it has ended.
  /// Gives nothing if it has not ended, or has a message waiting.
  std::optional<State> narrow(State state, llvm::ArrayRef<Letter> barred) override;

  size_t messagesIn(ChannelId channel, State state) const {
    return channels.length(contentsOf(state), channel);
  }

private:
  const Nfa::StateData &localState(State state, uint32_t place) const;
  /// For a process that has ended.
  uint32_t endingOf(State state, uint32_t place) const;
  uint32_t contentsOf(State state) const { return states[state].back(); }
  /// By place: false if the process can never move again, unless some barred event happens.
  llvm::BitVector findMovable(State state, llvm::ArrayRef<Letter> barred) const;

  const SystemAutomata &automata;
  const Vocabulary &vocabulary;
  Budget &budget;
  /// The index of each process in `automata.processes`.
  Store<ProcessId, uint32_t> placeOf;
  ChannelContents channels;
  /// The state of each process, and then the contents of the channels. The numbers past those of
  /// its automaton's states are for a retired process, one for each ending.
  Interner states;
};

} // namespace parley
