// `satisfies(A, F)`. A formula cannot tell two schedules of one scenario apart, so it is enough to
// look at one schedule of each, and the model need not be cooperative (Genest, Kuske and Muscholl,
// corollary 6.1).

#include "backend/automata/Basics.h"
#include "backend/checks/Deciders.h"
#include "backend/derive/Sentence.h"
#include "backend/graphs/Bounds.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/logic/FanOut.h"
#include "backend/logic/Lanes.h"
#include "backend/logic/Reschedule.h"
#include "backend/logic/Vacuity.h"
#include "backend/logic/formulas/Evaluate.h"
#include "backend/logic/formulas/Pursue.h"
#include "backend/replay/Scenario.h"
#include "backend/systems/Runs.h"
#include "ir/support/Text.h"

#include <map>

namespace parley {
namespace {

using namespace logic;

/// The steps of a counterexample, with the events that the outer quantifiers chose marked.
Witness markedWitness(const Example &example, const Formula &formula) {
  struct Marks {
    std::vector<std::string> events;
    std::vector<std::string> sets;
  };
  std::map<size_t, Marks> marks;
  for (auto [quantifier, steps] : llvm::zip(example.goal.open, example.chosen)) {
    const FormulaVariable &variable = formula.variables[formula[quantifier].x];
    for (size_t step : steps)
      (variable.isSet ? marks[step].sets : marks[step].events).push_back(spellName(variable.name));
  }

  Witness witness = witnessOf(example.schedule);
  for (const auto &[step, names] : marks) {
    std::string &remark = witness.steps[step].remark;
    if (!names.events.empty())
      remark = listOf(names.events) + (names.events.size() == 1 ? " is" : " are") + " this event";
    if (!names.sets.empty())
      remark += (remark.empty() ? "in " : ", in ") + listOf(names.sets);
  }
  return witness;
}

Hints hintsFrom(const Example &example) {
  Hints hints;
  for (auto [quantifier, steps] : llvm::zip(example.goal.open, example.chosen))
    hints.values[quantifier] = steps;
  for (Signed side : example.goal.sides)
    hints.operands.insert(side.part);
  return hints;
}

/// Says which part fails, for which data, and for which events.
void explain(const Example &example, const Formula &formula, const Vocabulary &vocabulary,
             Outcome &outcome) {
  std::vector<std::string> values;
  for (const Signed &side : example.goal.sides) {
    if (auto instance = formula.instances.find(side.part); instance != formula.instances.end())
      values.push_back(instance->second);
    // A named formula may be used many times, so its text alone does not say which use failed.
    if (&side != &example.goal.sides.back() && !formula.uses.contains(side.part))
      continue;
    outcome.note(formula.placeOf(side.part), llvm::Twine("this part is ") +
                                                 (side.positive ? "true" : "false") +
                                                 (values.empty() ? "" : " for " + listOf(values)));
    values.clear();
  }
  for (auto [quantifier, steps] : llvm::zip(example.goal.open, example.chosen)) {
    const FormulaVariable &variable = formula.variables[formula[quantifier].x];
    std::string value =
        variable.isSet
            ? " holds " + countOf(steps.size(), "event")
            : " is " + quote(vocabulary.spell(EventId(example.schedule[steps[0]].letter)));
    outcome.note(formula[quantifier].loc, spellName(variable.name) + value);
  }
}

Outcome refute(const Example &example, const Query &query) {
  const auto &formula = query.object(1).as<Formula>();
  const Vocabulary &vocabulary = query.vocabulary();
  Outcome outcome = Outcome::fails(query.quoted(0) + " does not satisfy " + query.quoted(1));
  const Witness &witness = outcome.witness.emplace(markedWitness(example, formula));
  Replay replayed = replay(witness, vocabulary);
  confirmReplay(replayed.runs && replayed.complete &&
                !evaluate(formula, witness, vocabulary, hintsFrom(example), query.budget));
  explain(example, formula, vocabulary, outcome);
  return outcome;
}

class Checker {
public:
  explicit Checker(const Query &query) : query(query), formula(query.object(1).as<Formula>()) {}

  /// The subformula that used up the budget, if one did.
  SubformulaId overgrown;

  Outcome checkGraph() {
    if (std::unique_ptr<FanOut> fanOut = FanOut::of(query))
      if (std::optional<Outcome> outcome = checkFanOut(*fanOut))
        return std::move(*outcome);
    const Vocabulary &vocabulary = query.vocabulary();
    const Nfa &whole = traceOf(query.objectId(0), query);
    std::optional<Nfa> bounded;
    if (query.within)
      bounded = restrictToBound(whole, *query.within, vocabulary, query.budget);
    const Nfa &trace = bounded ? *bounded : whole;

    Outcome outcome = check(trace, /*isAll=*/true);
    if (isEmptyWhenTrimmed(trace))
      outcome.diagnostics.push_back(noScenarioWarning(query));
    if (outcome.witness) {
      outcome.witness = reschedule(*outcome.witness, query.within, vocabulary);
      confirmReplay(outcome.witness &&
                    isScenarioOf(whole, *outcome.witness, vocabulary, query.budget));
    }
    return outcome;
  }

  Outcome checkSystem() {
    return judgeRuns(query.objectId(0), Runs::Complete, query,
                     [&](const RunAutomaton &runs) { return check(runs.nfa, runs.exact); });
  }

private:
  /// Gives nothing if the verdict may depend on how the branches interleave.
  std::optional<Outcome> checkFanOut(const FanOut &fanOut) {
    if (std::optional<Outcome> proof = proveFormulaOnLanes(fanOut.original, fanOut.samples, query))
      return proof;
    Outcome outcome = check(fanOut.samples, /*isAll=*/false);
    if (!outcome.witness)
      return std::nullopt;
    confirmReplay(isScenarioOf(fanOut.samples, *outcome.witness, query.vocabulary(), query.budget));
    return outcome;
  }

  /// Only a model whose scenarios are all there can show that a claim is vacuous.
  Outcome check(const Nfa &trace, bool isAll) {
    if (isEmptyWhenTrimmed(trace))
      return Outcome::holds();
    Schedules schedules(trace, query.vocabulary(), query.budget);
    ClassMatches classes(formula, schedules);
    try {
      Goal violation = {.conjuncts = {{formula.root, false}}};
      if (std::optional<Example> example = findExample(violation, classes, query.budget))
        return refute(*example, query);
    } catch (const Overgrown &error) {
      overgrown = error.part;
      throw;
    }
    Outcome outcome = Outcome::holds();
    outcome.details.push_back("checked on " + countOf(trace.size(), "state") +
                              " of representative schedules");
    if (isAll)
      outcome.diagnostics = vacuityWarnings(classes, trace, query);
    return outcome;
  }

  const Query &query;
  const Formula &formula;
};

} // namespace

Outcome decideSatisfies(const Query &query) {
  if (std::optional<SentenceOrigin> origin = originOfSentence(query.object(1)))
    if (std::optional<Outcome> outcome = decideSatisfiesSentence(*origin, query))
      return *outcome;
  Checker checker(query);
  Outcome outcome;
  try {
    bool isGraph = query.object(0).kind == ObjectKind::Graph;
    outcome = isGraph ? checker.checkGraph() : checker.checkSystem();
  } catch (const Undecided &undecided) {
    outcome = Outcome::unknown(undecided.what());
  }
  if (checker.overgrown)
    outcome.note(query.object(1).as<Formula>()[checker.overgrown].loc, "this is what grew");
  return outcome;
}

} // namespace parley
