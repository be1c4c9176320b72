// Reads the traces of all views together, as the machine in section 6 of Darondeau, Genest and
// Hélouët, "Products of Message Sequence Charts", does. Between joint events the views take their
// turns in a fixed order, so nothing is interleaved that need not be.
//
// Every word is a schedule of the product. The converse fails only if the traces list joint events
// of different processes in orders that disagree, which cannot happen in a monitored product.

#pragma once

#include "backend/products/Weave.h"
#include "ir/automaton/Nfa.h"

namespace parley::products {

/// An event, with the views that do it. A process has a separate *lane* in each view.
struct Beat {
  EventId id;
  Team team;
  /// Has lanes for its process and its peer: those of the team's first view.
  Event event;
  /// One for each view of the team.
  llvm::SmallVector<ProcessId, 2> lanes;
  /// The messages in the event's channel just before it.
  uint32_t length = 0;
};

struct Lockstep {
  enum class Joint : bool {
    /// Gives a word for each choice of scenarios, one of each view, that can be woven.
    SharedActions,
    /// Also tries every order on the processes that views share, to give a word for each scenario.
    SharedProcesses,
  };
  /// Two joint events of one view that its trace has in one order, and a scenario may not.
  struct Doubt {
    Move first;
    Move second;
  };

  /// Trimmed, over the indexes of `beats`.
  Nfa automaton;
  std::vector<Beat> beats;
  llvm::DenseMap<std::pair<View, ProcessId>, ProcessId> lanes;
  /// Set if words may be missing.
  std::optional<Doubt> doubt;

  /// The automaton over event indexes.
  Nfa schedules() const;
};

/// `traces` has an automaton of schedules for each view, or is empty for the views' own traces.
Lockstep readTogether(const Weave &weave, Lockstep::Joint joint, const Query &query,
                      llvm::ArrayRef<Nfa> traces = {});

} // namespace parley::products
