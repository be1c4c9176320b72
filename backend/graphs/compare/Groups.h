// Groups of processes that never talk to one another and choose independently. The scenarios are
// then all the combinations of those of each group, so a comparison can take one group at a time.

#pragma once

#include "ir/automaton/Nfa.h"
#include "ir/model/Vocabulary.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/SetVector.h"

namespace parley {

class ProcessGroups {
public:
  /// The messages of both automata join processes into groups.
  ProcessGroups(const Nfa &left, const Nfa &right, const Vocabulary &vocabulary);

  /// Those that have events.
  llvm::ArrayRef<unsigned> all() const { return active.getArrayRef(); }

  /// True only if the trace has every combination: it is a row of blocks that each path goes
  /// through, and each block has the events of one group.
  bool areIndependentIn(const Nfa &trace) const;

  /// With the events of all other groups silent.
  Nfa shareOf(unsigned group, Nfa automaton) const;

private:
  unsigned groupOf(Letter letter) const {
    return classes[vocabulary.events[EventId(letter)].process.index];
  }

  const Vocabulary &vocabulary;
  llvm::IntEqClasses classes;
  llvm::SetVector<unsigned> active;
};

} // namespace parley
