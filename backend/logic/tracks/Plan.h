// A goal as a list of operations on automata, operands first. Equal subformulas are listed once,
// and a quantifier covers only the conjuncts that mention its variable.

#pragma once

#include "backend/logic/formulas/Goals.h"
#include "backend/logic/tracks/TrackAutomaton.h"

namespace parley::logic {

struct Plan {
  /// The result of an operation, or its complement.
  struct Operand {
    uint32_t index = 0;
    bool positive = true;

    Operand operator!() const { return {index, !positive}; }
  };

  struct Operation {
    /// An atom other than `False`, or `And`, `Iff` or `Exists`.
    Subformula::Kind kind;
    /// Of an atom, its variables. `Exists` binds `x` in `left`.
    FreeTracks x;
    FreeTracks y;
    ClassId letters;
    Operand left;
    Operand right;
    FreeTracks free;
  };

  std::vector<Operation> operations;
  Operand result;
  /// The variable of `goal.open[i]` has track i.
  FreeTracks open;
};

/// Gives nothing if quantifiers nest deeper than there are tracks.
std::optional<Plan> planFor(const Goal &goal, const Formula &formula, Budget &budget);

} // namespace parley::logic
