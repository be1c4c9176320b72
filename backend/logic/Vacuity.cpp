#include "backend/logic/Vacuity.h"

#include "backend/logic/CodeEvents.h"
#include "backend/logic/formulas/Pursue.h"
#include "ir/support/Text.h"

#include <map>

namespace parley::logic {
namespace {

using Kind = Subformula::Kind;

std::string withinText(const Query &query) {
  return query.within ? " within " + std::to_string(*query.within) : "";
}

std::vector<const LetterClass *> classesIn(const Formula &formula, SubformulaId part) {
  std::vector<ClassId> ids;
  addClasses(formula, part, ids);
  std::vector<const LetterClass *> classes;
  classes.reserve(ids.size());
  for (ClassId id : ids)
    classes.push_back(&formula.classes[id]);
  return classes;
}

/// Looks for a scenario in which each left side is true where its implication is consulted.
class Antecedents {
public:
  Antecedents(ClassMatches &classes, llvm::ArrayRef<Diagnostic> emptyClasses, Budget &budget)
      : formula(classes.formula), classes(classes), emptyClasses(emptyClasses), budget(budget) {}

  /// By the left side's place in the text: whether some copy can be true.
  std::map<Loc, bool> canHold;

  void visit(SubformulaId id) {
    const Subformula &part = formula[id];
    // Nobody wrote the implications of a derived formula.
    if (part.derived)
      return;
    if (part.isQuantifier()) {
      context.open.push_back(id);
      visitUnder(part.domain(), part.body());
      context.open.pop_back();
    } else if (part.kind == Kind::Implies) {
      visit(part.operands[0]);
      if (judge(part.operands[0]))
        visitUnder(part.operands[0], part.operands[1]);
    } else {
      for (SubformulaId operand : part.operands)
        visit(operand);
    }
  }

private:
  void visitUnder(SubformulaId guard, SubformulaId body) {
    if (!guard)
      return visit(body);
    if (hasEmptyClass(guard))
      return;
    context.conjuncts.push_back({guard});
    visit(body);
    context.conjuncts.pop_back();
  }

  /// Such a part has its warning already.
  bool hasEmptyClass(SubformulaId part) const {
    return llvm::any_of(classesIn(formula, part), [&](const LetterClass *letters) {
      return std::ranges::count(emptyClasses, letters->loc, &Diagnostic::loc) > 0;
    });
  }

  bool judge(SubformulaId left) {
    constexpr size_t nodeLimit = size_t(1) << 18;
    bool &known = canHold[formula.placeOf(left)];
    if (known || hasEmptyClass(left))
      return known = true;
    Goal goal = context;
    goal.conjuncts.push_back({left});
    try {
      return known = findExample(goal, classes, budget, nodeLimit).has_value();
    } catch (const OutOfNodes &) {
      return known = true;
    }
  }

  const Formula &formula;
  ClassMatches &classes;
  llvm::ArrayRef<Diagnostic> emptyClasses;
  Budget &budget;
  Goal context;
};

} // namespace

Diagnostic noScenarioWarning(const Query &query) {
  return {Code::Vacuous,
          {},
          query.quoted(0) + " has no scenario" + withinText(query) +
              ", so there is nothing to check"};
}

std::vector<Diagnostic> emptyClassWarnings(llvm::ArrayRef<const LetterClass *> classes,
                                           const Nfa &runs, const Query &query) {
  const Vocabulary &vocabulary = query.vocabulary();
  llvm::BitVector events = eventsOf(runs, vocabulary);
  const Object &model = query.object(0);
  auto matchesSomething = [&](const LetterClass &letters) {
    auto matches = [&](unsigned event) { return letters.matches(EventId(event), vocabulary); };
    return llvm::any_of(events.set_bits(), matches) ||
           (model.kind == ObjectKind::System &&
            mayMatchCode(letters, model.as<System>(), vocabulary));
  };
  std::map<Loc, bool> isUseful;
  for (const LetterClass *letters : classes)
    if (letters->loc && !letters->isAny() && !isUseful[letters->loc])
      isUseful[letters->loc] = matchesSomething(*letters);

  std::vector<Diagnostic> warnings;
  for (auto [loc, useful] : isUseful)
    if (!useful)
      warnings.push_back({Code::Vacuous, loc,
                          "this class matches no event of " + query.quoted(0) + withinText(query)});
  return warnings;
}

std::vector<Diagnostic> vacuityWarnings(ClassMatches &classes, const Nfa &trace,
                                        const Query &query) {
  std::vector<Diagnostic> warnings =
      emptyClassWarnings(classesIn(classes.formula, classes.formula.root), trace, query);

  Antecedents antecedents(classes, warnings, query.budget);
  try {
    antecedents.visit(classes.formula.root);
  } catch (const Undecided &) {
    // The verdict stands without these warnings.
    return warnings;
  }
  for (auto [loc, canHold] : antecedents.canHold)
    if (!canHold)
      warnings.push_back({Code::Vacuous, loc,
                          "the left side of this implication never holds in " + query.quoted(0) +
                              withinText(query)});
  return warnings;
}

} // namespace parley::logic
