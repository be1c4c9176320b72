// The complete schedules within a bound in which each process has the events that it has in some
// word of a trace, and perhaps others. An acceptor can pick out the trace's own schedules.

#pragma once

#include "backend/automata/Acceptor.h"
#include "backend/derive/ScheduleSpace.h"
#include "ir/support/Budget.h"

namespace parley {

class BoundedSchedules final : public ScheduleSpace, public Acceptor {
public:
  /// Keeps only the words of `filter`, if there is one. That need not look at the channels, and is
  /// shown only events that they and the process allow.
  BoundedSchedules(const Nfa &trace, uint32_t bound, const Vocabulary &vocabulary, Budget &budget,
                   Acceptor *filter = nullptr);

  void initial(llvm::SmallVectorImpl<State> &out) override;
  void moves(State state, llvm::SmallVectorImpl<Move> &out) override;
  void step(State state, Letter letter, llvm::SmallVectorImpl<State> &out) override;
  bool accepts(State state) override;

private:
  /// A state is that of the filter, the contents of the channels, and that of each process.
  enum Slot : uint8_t { Filter, Contents, FirstProcess };

  /// `move` is of the automaton at `place`.
  void follow(State state, size_t place, const Move &move, llvm::SmallVectorImpl<State> &out);

  Acceptor *filter;
  const Vocabulary &vocabulary;
  ChannelContents channels;
  /// Deterministic, with sorted moves.
  std::vector<Nfa> automata;
  llvm::DenseMap<ProcessId, size_t> placeOf;
  Interner states;
};

} // namespace parley
