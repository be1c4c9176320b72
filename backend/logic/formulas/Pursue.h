// Looks for a scenario that meets a goal, in the product of a model's representative schedules and
// the goal's automaton. A state is dropped if those already met at the same place in the model
// together accept all that it does, as with the antichains of De Wulf, Doyen, Maquet and Raskin
// ("Antichains: Alternative Algorithms for LTL Satisfiability and Model-Checking").
//
// That search sees only how its states are spelled, and under many alternating quantifiers one
// meaning has very many spellings. So a long search takes turns with that of BottomUp.h.

#pragma once

#include "backend/logic/formulas/Translate.h"

namespace parley::logic {

/// The budget ran out while the automaton for a subformula grew.
struct Overgrown : Undecided {
  Overgrown(const std::string &reason, SubformulaId part) : Undecided(reason), part(part) {}
  SubformulaId part;
};

/// Splits `whole` into goals, and shares the work so that a hard one does not hide an easy one.
/// Throws `Overgrown`, and `OutOfNodes` if a goal needs more than `nodeLimit` nodes.
std::optional<Example> findExample(const Goal &whole, ClassMatches &classes, Budget &budget,
                                   size_t nodeLimit = Bdds::unlimited);

} // namespace parley::logic
