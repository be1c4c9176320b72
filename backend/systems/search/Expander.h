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
};

/// What became of one state.
struct Expansion {
  uint32_t successors = 0;
  /// The first successors come from key threads.
  uint32_t keySuccessors = 0;
  /// No thread that can move was left out.
  bool isFull = true;
  LimitsMet met;
};

class Expander {
public:
  explicit Expander(Space &space) : now(space), space(space), stubborn(now) {}

  Configuration now;
  /// Whether it may change the space, which no other thread may then use.
  bool mayGrow = false;
  /// If set, gets a transition for each successor.
  std::vector<Transition> *transitions = nullptr;
  /// With `mayGrow`, the reason for the last failure.
  Layout::Demand demand;

  /// Loads `now`. Gives false if the space lacks something.
  bool load(const Packed *state);
  /// Appends the successors of `now` to `out`, or nothing if the space lacks something. `focus` and
  /// `demanded` are as for `Stubborn::choose`.
  std::optional<Expansion> expand(uint32_t focus, llvm::ArrayRef<uint32_t> demanded,
                                  std::vector<Packed> &out);

private:
  bool set(Packed *state, Layout::Part part, uint32_t index, uint32_t value);
  bool passMessage(Packed *state, const LocalMove &move);
  bool setLineup(Packed *state);
  const LocalMove *postpone(const Packed *state);
  const LocalMove *forcedMove(const Packed *state, uint32_t process);
  bool runForced(Packed *state, uint32_t process, const LocalMove *move);
  bool fire(Packed *state, uint32_t thread, const LocalMove &move);
  bool addSuccessors(uint32_t thread, std::vector<Packed> &out);
  bool sortMembers(size_t first, std::vector<Packed> &out);
  std::optional<Expansion> tryToExpand(uint32_t focus, llvm::ArrayRef<uint32_t> demanded,
                                       std::vector<Packed> &out);

  Space &space;
  Stubborn stubborn;
  Lineup lineup;
  std::vector<uint32_t> awakened;
  /// If not empty, a state among forced moves for which the tables lack something.
  std::vector<Packed> unprepared;
};

} // namespace parley
