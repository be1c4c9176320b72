// Groups of processes that never talk to one another and choose independently. The scenarios are
// then all the combinations of those of each group, so a comparison can take one group at a time.

#pragma once

#include "backend/automata/Basics.h"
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
  unsigned groupOf(Letter letter) const {
    return classes[vocabulary.events[EventId(letter)].process.index];
  }
  /// The words in which the group has just the events of `share`, and the others have any.
  Nfa wordsWithShare(const Path &share, unsigned group) const;

private:
  const Vocabulary &vocabulary;
  llvm::IntEqClasses classes;
  llvm::BitVector letters;
  llvm::SetVector<unsigned> active;
};

/// An automaton as a row of stretches that each accepting path goes through.
class GroupShares {
public:
  GroupShares(const Nfa &automaton, const ProcessGroups &groups);

  /// True only if it has every combination: each stretch has the events of one group.
  bool areIndependent() const { return !isMixed; }
  /// Its words, without the events of all other groups.
  Nfa shareOf(unsigned group) const;

private:
  struct Arc {
    State source;
    Move move;
  };
  struct Stretch {
    State entry;
    State exit = Nfa::initial;
    std::vector<Arc> arcs;
  };

  void cutIntoStretches(const Nfa &automaton);
  void cutAt(State state);

  const ProcessGroups &groups;
  bool hasWord;
  bool isMixed = false;
  std::vector<Stretch> stretches;
  /// By group: the indexes of the stretches that have its events.
  llvm::DenseMap<unsigned, llvm::SmallVector<uint32_t, 2>> stretchesWith;
};

} // namespace parley
