// Reads any schedule of a graph's scenarios, not just those in its trace encoding. This is the
// automaton of proposition 3.6 of Genest, Kuske and Muscholl, made on demand and without a bound.
//
// A state is a list of gaps: the stretches of a path of the trace that have not been read yet.
// Reading an event takes it from a gap, splits that gap, and bars its process from all before it.

#pragma once

#include "backend/automata/Acceptor.h"
#include "ir/model/Vocabulary.h"
#include "ir/support/Budget.h"

#include <memory>

namespace parley {

/// Accepts a word of event indexes if each process has in it the events that it has in some word
/// of `trace`. Every state can still reach acceptance, so a run is the beginning of a schedule
/// exactly when it leads to a state. For a cooperative graph, bounded runs reach finitely many.
class Residuals final : public Acceptor {
public:
  /// States with more than `gapLimit` gaps are cut down or dropped, which keeps their number finite
  /// for any graph but may lose words.
  Residuals(const Nfa &trace, const Vocabulary &vocabulary, Budget &budget,
            size_t gapLimit = SIZE_MAX);
  ~Residuals() override;

  void initial(llvm::SmallVectorImpl<State> &out) override;
  void step(State state, Letter letter, llvm::SmallVectorImpl<State> &out) override;
  bool accepts(State state) override;

  /// The same as `step`, with the place where each event is written.
  void follow(State state, Letter letter, llvm::function_ref<void(Move)> take);
  /// Whether some scenario that goes on from the state has no more events of the process.
  bool canStop(State state, ProcessId process);

  size_t gapCount(State state) const;
  /// Whether `gapLimit` has cut down or dropped a state.
  bool lostWords() const { return dropped; }
  /// The state of the trace, if all before it has been read and nothing after it.
  std::optional<State> plainState(State state) const;

  /// A gap, as the paths from one state of the trace to another with events of some processes only.
  struct Stretch {
    State from;
    /// The last gap has no end and no list of processes: it leads to acceptance, with any.
    std::optional<State> to;
    /// Indexes, in rising order.
    llvm::ArrayRef<uint32_t> processes;
    bool canBeEmpty;
  };
  llvm::SmallVector<Stretch> stretchesOf(State state) const;

  /// About how many bytes the states take.
  size_t footprint() const;
  /// Forgets all other states, and gives these new numbers.
  void keepOnly(llvm::MutableArrayRef<State> states);

private:
  struct Tables;
  std::unique_ptr<Tables> tables;
  size_t gapLimit;
  bool dropped = false;
};

} // namespace parley
