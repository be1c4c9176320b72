// Splits the search for a scenario of which a formula is true, or false, into goals. Each goal
// takes one side of the outer disjunctions, and leaves the outer existential quantifiers open, for
// the search itself to choose their events.

#pragma once

#include "ir/automaton/Nfa.h"
#include "ir/logic/Formula.h"

namespace parley::logic {

/// A subformula or its negation.
struct Signed {
  SubformulaId part;
  bool positive = true;

  Signed operator!() const { return {part, !positive}; }
};
using Conjuncts = llvm::SmallVector<Signed, 4>;

/// Adds what must all be true for `whole` to be true, as far as connectives go.
void addConjuncts(const Formula &formula, Signed whole, Conjuncts &out);
/// Adds the class of each atom in the part.
void addClasses(const Formula &formula, SubformulaId part, std::vector<ClassId> &out);
/// Whether it claims that there is an event or a set.
bool isExistential(const Formula &formula, Signed part);
/// For an existential part: what it claims of its variable, the domain included.
Conjuncts demandsOf(const Formula &formula, Signed quantifier);

struct Goal {
  /// Quantifiers whose variables the search chooses, outer ones first.
  std::vector<SubformulaId> open;
  Conjuncts conjuncts;
  /// The sides taken, outer ones first.
  std::vector<Signed> sides;
};

/// Goals of which some can be met exactly if `whole` can, and no more of them than subformulas.
std::vector<Goal> splitGoal(const Formula &formula, const Goal &whole);

/// A scenario that meets a goal.
struct Example {
  Goal goal;
  /// The events of a complete schedule. Letters are event indexes.
  std::vector<Move> schedule;
  /// For each open quantifier of the goal, the indexes in `schedule` that it chose.
  std::vector<std::vector<size_t>> chosen;
};

} // namespace parley::logic
