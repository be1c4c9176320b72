// The schedules of a graph within a bound, as a deterministic automaton that is made on demand
// from its residuals.

#pragma once

#include "backend/derive/ScheduleSpace.h"
#include "backend/graphs/Residuals.h"

namespace parley {

class GraphSchedules {
public:
  /// A process whose next event may be one that its channel does not allow yet.
  struct Wait {
    ProcessId process;
    ProcessId peer;
    /// For a send; a receive waits for a message.
    bool isForRoom;
    friend auto operator<=>(const Wait &, const Wait &) = default;
  };

  struct Options {
    /// Sorted by letter.
    std::vector<Move> moves;
    std::vector<Wait> waits;
    /// The processes that have another event in every scenario from here, sorted.
    llvm::SmallVector<ProcessId> unfinished;
    bool accepts = false;
  };

  /// `schedules` is a trace with a word. See `Residuals` for `gapLimit`.
  GraphSchedules(Nfa schedules, uint32_t bound, size_t gapLimit, const Vocabulary &vocabulary,
                 Budget &budget);

  static constexpr State initial = 0;
  /// The result stays valid.
  const Options &optionsAt(State state);
  size_t lengthAt(State state, ChannelId channel) const {
    return channels.length(states[state].front(), channel);
  }
  bool lostWords() const { return residuals.lostWords(); }

private:
  Options findOptions(State state);
  llvm::ArrayRef<Move> movesOf(State residual);

  const Vocabulary &vocabulary;
  Budget &budget;
  Nfa trace;
  Residuals residuals;
  std::vector<Move> alphabet;
  std::vector<ProcessId> processes;
  ChannelContents channels;
  /// The contents of the channels, and then the sorted residuals.
  Interner states;
  std::vector<std::unique_ptr<Options>> options;
  llvm::DenseMap<State, std::vector<Move>> residualMoves;
};

} // namespace parley
