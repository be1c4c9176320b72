// The gaps that `Residuals` is made of. A gap stands for the paths between two states of a trace
// that have events of some processes only.

#pragma once

#include "ir/automaton/Nfa.h"
#include "ir/model/Vocabulary.h"
#include "ir/support/Budget.h"
#include "ir/support/Interner.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/MapVector.h"

#include <optional>

namespace parley {

using GapId = Id<struct GapTag>;

/// Every gap that is given out has a path. One whose paths have no event is given as no id.
class Gaps {
public:
  Gaps(const Nfa &trace, const Vocabulary &vocabulary, Budget &budget);

  /// From `state` to acceptance, with any process. A list ends in such a gap and has no other.
  GapId rest(State state);
  State beginning(GapId gap) const { return gaps[gap].from; }
  /// These two are not for a `rest`. The processes are indexes, in rising order.
  State ending(GapId gap) const { return gaps[gap].to; }
  llvm::ArrayRef<uint32_t> processesOf(GapId gap) const { return sets[gaps[gap].allowed]; }
  bool canBeEmpty(GapId gap) const { return gaps[gap].canBeEmpty; }

  /// Gives nothing if every path has an event of the process. Not for a `rest`.
  std::optional<GapId> without(GapId gap, ProcessId process);
  /// Whether some path has no event of the process. For any gap.
  bool canAvoid(GapId gap, ProcessId process);

  struct Split {
    GapId before;
    GapId after;
    Loc loc;
  };
  /// The ways in which `event` is the first of its process in the gap.
  llvm::SmallVector<Split, 2> split(GapId gap, EventId event);

private:
  using SetId = uint32_t;
  static constexpr SetId everyProcess = UINT32_MAX - 2;
  static constexpr State acceptance = UINT32_MAX - 2;

  /// Of all the paths between two states.
  struct Summary {
    SetId processes;
    bool canBeEmpty;
    friend bool operator==(Summary, Summary) = default;
  };
  using Region = llvm::SmallMapVector<State, Summary, 4>;
  struct Gap {
    State from;
    State to;
    SetId allowed;
    bool canBeEmpty;
  };
  /// A first move of some process, and the gap that comes before it.
  struct Exit {
    Letter letter;
    State target;
    GapId before;
    Loc loc;
  };

  ProcessId processOf(Letter letter) const { return vocabulary.events[EventId(letter)].process; }
  bool has(SetId set, ProcessId process) const;
  SetId unite(SetId one, SetId another);
  SetId with(SetId set, ProcessId process);
  GapId gapFor(State from, State to, Summary summary);
  Region explore(const Nfa &automaton, State origin, SetId allowed, ProcessId barred);
  std::optional<GapId> between(State from, State to, SetId allowed, ProcessId barred);
  const std::vector<Exit> &exitsOf(GapId gap, ProcessId process);

  const Nfa &trace;
  /// The trace with every move turned round; states keep their numbers.
  Nfa backward;
  const Vocabulary &vocabulary;
  Budget &budget;
  llvm::BitVector acceptsSilently;
  Interner sets;
  llvm::DenseMap<std::pair<SetId, SetId>, SetId> unions;
  Store<GapId, Gap> gaps;
  llvm::DenseMap<std::tuple<State, State, SetId>, GapId> gapIds;
  llvm::DenseMap<std::tuple<State, SetId, ProcessId>, std::vector<Exit>> exits;
  llvm::DenseMap<std::tuple<State, SetId, ProcessId>, Region> regionsBefore;
  /// For the `rest` from a state.
  llvm::DenseMap<std::pair<State, ProcessId>, bool> avoidable;
};

} // namespace parley
