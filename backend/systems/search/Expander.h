// Makes the successors of a state. Each worker of a search has its own.

#pragma once

#include "backend/systems/search/Lineup.h"
#include "backend/systems/search/Stubborn.h"
#include "backend/systems/tables/Firing.h"

namespace parley {

/// How a state leads to one of its successors.
struct Transition {
  llvm::SmallVector<Firing, 1> firings;
  /// As in `Lineup`; empty in a system without spawn.
  std::vector<uint32_t> origins;
  /// How each of `Plan::orbits` sorted its members afterwards.
  std::vector<std::vector<uint32_t>> permutations;
};

/// What became of one state.
struct Expansion {
  uint32_t successors = 0;
  /// The first successors come from key threads.
  uint32_t keySuccessors = 0;
  /// No thread that can move was left out.
  bool isFull = true;
  /// As in `Configuration`.
  bool hasWaiting = false;
  LimitsMet met;
};

class Expander {
public:
  explicit Expander(Space &space) : now(space), space(space), stubborn(now) {}

  Configuration now;
  /// Whether it may change the space, which no other thread may then use.
  bool mayGrow = false;
  /// If set, it is empty, and gets a transition for each successor.
  std::vector<Transition> *transitions = nullptr;
  /// With `mayGrow`, the reason for the last failure. All are of one part of the layout.
  std::vector<Layout::Demand> demands;

  /// Loads `now`. Gives false if the space lacks something.
  bool load(const Packed *state);
  /// Appends the successors of `now` to `out`, or nothing if the space lacks something. `focus` and
  /// `demanded` are as for `Stubborn::choose`. If the tables grow, `now` must be loaded again.
  std::optional<Expansion> expand(uint32_t focus, llvm::ArrayRef<uint32_t> demanded,
                                  std::vector<Packed> &out);

private:
  /// The move that made a successor, as far as the forced moves after it need to know.
  struct Cause {
    uint32_t process;
    /// Of a send; otherwise `process` again.
    uint32_t receiver;
  };

  bool lacksChannels();
  bool set(Packed *state, Layout::Part part, uint32_t index, uint32_t value);
  bool passMessage(Packed *state, const LocalMove &move);
  bool setShared(Packed *state, const SharedWrites &writes);
  void forgetNeedless(Packed *state, uint32_t thread, const LocalMove &move, LocalId target) const;
  bool setLineup(Packed *state);
  Cause causeOf(uint32_t process, const LocalMove &move) const;
  bool fire(Packed *state, uint32_t thread, const LocalMove &move);
  bool addSuccessors(uint32_t thread, std::vector<Packed> &out);
  std::optional<Expansion> fireChosen(uint32_t focus, llvm::ArrayRef<uint32_t> demanded,
                                      std::vector<Packed> &out);

  std::optional<const LocalMove *> findForcedMove(const Packed *state, uint32_t process) const;
  std::optional<const LocalMove *> forcedMove(const Packed *state, uint32_t process);
  bool runForced(Packed *state, Cause cause, Transition *transition);
  bool sortMembers(Packed *state, Transition *transition);
  bool finishSuccessors(llvm::MutableArrayRef<Packed> successors);

  Space &space;
  Stubborn stubborn;
  Lineup lineup;
  /// By successor, if the plan skips forced moves.
  std::vector<Cause> causes;
  llvm::SmallVector<uint32_t> awakened;
};

} // namespace parley
