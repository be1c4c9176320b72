// Looks for a scenario that meets a goal by building the minimal automaton of each subformula in
// turn. That costs more than the search of Pursue.h where causal order is wide or variables are
// many, and far less where quantifiers alternate often.

#pragma once

#include "backend/logic/formulas/Translate.h"
#include "backend/logic/tracks/Plan.h"
#include "backend/logic/tracks/Readers.h"

namespace parley::logic {

class BottomUp {
public:
  BottomUp(const Goal &goal, ClassMatches &classes, Budget &budget)
      : goal(goal), classes(classes), budget(budget) {}

  /// Goes on from where it left off, and says whether it has reached the end.
  bool advance(uint64_t allowance);

  /// At the end: nothing if no scenario meets the goal.
  std::optional<Example> example;

private:
  SignedAutomaton automatonOf(Plan::Operand operand) const {
    return {automata[operand.index], operand.positive};
  }
  std::unique_ptr<TrackReader> readerFor(const Plan::Operation &operation, Effort &effort);
  std::optional<std::vector<Reading>> findAccepted(Effort &effort) const;
  Example exampleOf(llvm::ArrayRef<Reading> readings) const;

  const Goal &goal;
  ClassMatches &classes;
  Budget &budget;
  std::optional<Plan> plan;
  std::optional<Dfa> model;
  std::optional<Influence> influence;
  /// By operation.
  std::vector<TrackAutomaton> automata;
  /// Of the next operation.
  std::optional<Exploration> exploration;
};

} // namespace parley::logic
