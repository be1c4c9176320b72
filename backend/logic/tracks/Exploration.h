// From a deterministic automaton whose states are made on demand to its minimal automaton relative
// to a model. The work can be broken off and taken up again.

#pragma once

#include "backend/logic/tracks/TrackAutomaton.h"
#include "ir/support/Interner.h"

#include <memory>

namespace parley::logic {

/// A deterministic automaton over readings, whose states are made on demand.
class TrackReader {
public:
  using Memory = llvm::SmallVectorImpl<uint32_t>;
  /// The subformula's truth, if the rest of the word cannot change it.
  using Settled = std::optional<bool>;

  virtual ~TrackReader() = default;

  /// Both put a state in `next`, which is empty, unless the truth is settled.
  virtual Settled begin(Memory & /*next*/) { return std::nullopt; }
  virtual Settled read(Interner::Words memory, Reading reading, Memory &next) = 0;
  /// Asked only where the word can end.
  virtual bool accepts(Interner::Words /*memory*/) { return false; }
};

class Exploration {
public:
  Exploration(std::unique_ptr<TrackReader> reader, FreeTracks free, const Dfa &model);

  /// May be called again after it has thrown `Effort::Spent`.
  TrackAutomaton finish(Effort &effort);

private:
  /// Takes the reader's state from `memory`.
  State stateFor(TrackReader::Settled truth, Position position);
  void expand(State state, Effort &effort);
  void settleStates();

  std::unique_ptr<TrackReader> reader;
  const Dfa &model;
  /// A letter is the index of a reading. Moves to `no` are left out.
  Nfa found;
  State initial;
  State unexpanded = TrackAutomaton::yes + 1;
  /// By state. Those that are not settled have equal colours just if their positions are equal.
  std::vector<Position> positions = {{}, {}};
  std::vector<uint32_t> colors = {TrackAutomaton::no, TrackAutomaton::yes};
  /// The reader's state, and then the place and the open tracks.
  Interner keys;
  Interner positionKeys;
  /// The states that refuse to end, or have a move to `no`.
  std::vector<State> refusing;
  llvm::SmallVector<uint32_t> memory;
  std::vector<Move> moves;
};

} // namespace parley::logic
