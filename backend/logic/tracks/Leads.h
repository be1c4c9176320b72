// Follows the effects of one event through the rest of a schedule.

#pragma once

#include "backend/automata/Effort.h"
#include "backend/logic/Schedules.h"

#include "llvm/ADT/MapVector.h"

namespace parley::logic {

/// A coming event that the one being followed leads to: the next of a lane, or a receive.
struct Lead {
  static constexpr uint32_t onLane = UINT32_MAX;

  /// A lane, or the channel of the receive.
  uint32_t owner;
  /// The receives before it on its channel.
  uint32_t ahead = onLane;

  friend auto operator<=>(Lead, Lead) = default;
};
using Leads = llvm::SmallVector<Lead, 8>;

/// Keeps the leads that lie beyond the beat, and says whether another was the beat itself.
bool passOver(const Beat &beat, Leads &leads);
void addLanesOf(const Beat &beat, Leads &leads);
/// Adds the receive of a send, unless an earlier one on its channel is there.
void addReceiveOf(const Beat &beat, Leads &leads);

/// Where processes take turns, a lead on one of them soon reaches the others, and which of those it
/// has reached already makes no difference. Knowing that spares a state for each set of processes.
class Influence {
public:
  /// Throws `Effort::Spent`.
  Influence(const Dfa &model, const Schedules &schedules, Effort &effort);

  /// Gives one spelling to many lists whose effects from the place on are the same. Says whether
  /// those are all the events to come.
  bool widen(State place, Leads &leads) const;

private:
  /// A place, and a lead's two numbers.
  using Source = std::tuple<State, uint32_t, uint32_t>;
  /// What a move makes of a source.
  struct Passage {
    /// The beat, if it is no effect of the source.
    const Beat *missed;
    /// Indexes of `reached`.
    llvm::SmallVector<uint32_t, 2> onward;
  };

  uint32_t indexOf(State place, Lead lead);
  std::vector<Passage> passagesFrom(Source source, const Dfa &model, llvm::ArrayRef<Beat> beats);
  llvm::BitVector lanesReachedBy(llvm::ArrayRef<Passage> passages) const;

  llvm::BitVector allLanes;
  /// By channel. It may have several lanes, at different times.
  llvm::DenseMap<uint32_t, llvm::BitVector> receiversOf;
  /// The lanes all of whose coming events are effects of the source, on every path.
  llvm::MapVector<Source, llvm::BitVector> reached;
};

} // namespace parley::logic
