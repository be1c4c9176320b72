// Reads the scenarios of a system that passes messages only and has no recursion. Any schedule of
// one will do, so a graph's own schedules can be run against it, whatever its channels could hold.
// A lock is taken to be always free.

#pragma once

#include "backend/automata/Acceptor.h"
#include "backend/systems/Final.h"
#include "passes/system/Tabulator.h"

namespace parley {

/// Its letters are event indexes, and its words must be complete schedules.
class SystemAcceptor final : public Acceptor {
public:
  /// With `only`, it follows that process alone and passes over the others' events. The system must
  /// then have no tags and no `final`.
  SystemAcceptor(Tabulator &tabulator, Budget &budget, ProcessId only = {});

  void initial(llvm::SmallVectorImpl<State> &out) override;
  void step(State state, Letter letter, llvm::SmallVectorImpl<State> &out) override;
  bool accepts(State state) override;

private:
  /// A local state for each followed process. Then, for each message in transit whose tag is
  /// followed, its channel and tag, by channel and then oldest first.
  using Words = llvm::SmallVector<uint32_t, 16>;

  const LocalState &stateOf(uint32_t table, LocalId id) const {
    return tabulator.tables().threads[table].states[id];
  }
  LocalId skipAhead(uint32_t table, LocalId start);
  llvm::SmallVector<LocalId> closureOf(uint32_t table, LocalId start);
  llvm::SmallVector<LocalMove, 2> movesOn(uint32_t table, LocalId start, EventId event,
                                          int32_t tag);

  Tabulator &tabulator;
  Budget &budget;
  ProcessId only;
  /// The followed tables, and the place of each process among them.
  std::vector<uint32_t> followed;
  llvm::DenseMap<ProcessId, uint32_t> placeOf;
  Interner states;
};

} // namespace parley
