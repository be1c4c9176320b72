// The schedules of a product within a bound: the mixed product of those of its views (Darondeau,
// Genest and Hélouët, "Products of Message Sequence Charts", proposition 2).

#pragma once

#include "backend/derive/GraphSchedules.h"
#include "backend/products/Weave.h"

#include <deque>

namespace parley::products {

bool hasNoLoop(ObjectId view, const Query &query);
/// Whether the view's schedules within any bound are sure to need only finitely many states.
bool isTame(ObjectId view, const Query &query);

/// Thrown when `WovenSchedules` passes its limit of states.
struct TooManyStates {};

struct WeavingLimits {
  /// For the views that are not tame. See `Residuals`.
  size_t gaps = SIZE_MAX;
  size_t states = SIZE_MAX;
};

class WovenSchedules final : public ScheduleSpace, public Acceptor {
public:
  WovenSchedules(const Weave &weave, uint32_t bound, WeavingLimits limits, const Query &query);

  void initial(llvm::SmallVectorImpl<State> &out) override;
  void moves(State state, llvm::SmallVectorImpl<Move> &out) override;
  void step(State state, Letter letter, llvm::SmallVectorImpl<State> &out) override;
  bool accepts(State state) override;
  std::optional<State> narrow(State state, llvm::ArrayRef<Letter> barred) override {
    return isDoomed(state, barred) ? std::nullopt : std::optional(state);
  }

  /// Whether the limit of gaps has hidden a move so far.
  bool lostWords() const;
  /// Whether, after some run, processes could wait in a circle with one of them waiting for room.
  /// If not, no scenario needs more than the bound.
  bool canJam();
  /// The states that a run leads to.
  llvm::SmallVector<State> read(const Witness &run);

private:
  using Wait = GraphSchedules::Wait;
  using Targets = llvm::SmallVector<std::pair<View, State>, 2>;

  const GraphSchedules::Options &optionsAt(State state, View view) {
    return views[view].optionsAt(states[state][view]);
  }
  void forEachMove(State state, llvm::function_ref<void(const Move &, const Targets &)> visit);
  Targets targetsOf(State state, const Team &team, Letter letter);
  State stateAfter(State state, const Targets &targets);
  bool isDoomed(State state, llvm::ArrayRef<Letter> barred);
  bool isJam(State state);

  const Weave &weave;
  size_t stateLimit;
  const Vocabulary &vocabulary;
  Budget &budget;
  /// Empty if a view has no scenario.
  std::deque<GraphSchedules> views;
  /// A state of each view.
  Interner states;
};

} // namespace parley::products
