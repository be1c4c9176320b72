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
  /// True if some process can never move again, though it has not ended or has a message waiting.
  bool isDoomed(State state, llvm::ArrayRef<Letter> barred) override;

private:
  const Nfa::StateData &localState(State state, uint32_t place) const {
    return automata.processes[place].dfa.states[states[state][place]];
  }
  uint32_t contentsOf(State state) const { return states[state].back(); }
  /// By place: false if the process can never move again, unless some barred event happens.
  llvm::BitVector findMovable(State state, llvm::ArrayRef<Letter> barred) const;

  const SystemAutomata &automata;
  const Vocabulary &vocabulary;
  Budget &budget;
  /// The index of each process in `automata.processes`.
  Store<ProcessId, uint32_t> placeOf;
  ChannelContents channels;
  /// The state of each process, and then the contents of the channels.
  Interner states;
};

} // namespace parley
