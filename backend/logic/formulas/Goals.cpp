#include "backend/logic/formulas/Goals.h"

namespace parley::logic {
namespace {

using Kind = Subformula::Kind;

bool hasQuantifier(const Formula &formula, SubformulaId part) {
  return formula[part].isQuantifier() ||
         llvm::any_of(formula[part].operands,
                      [&](SubformulaId operand) { return hasQuantifier(formula, operand); });
}

/// The operands of a connective that is, with this sign, their conjunction. Empty for any other.
Conjuncts operandsIfConjunction(const Formula &formula, Signed whole) {
  const Subformula &part = formula[whole.part];
  if (part.kind == Kind::Not)
    return {{part.body(), !whole.positive}};
  if (part.kind == Kind::Implies && !whole.positive)
    return {{part.operands[0], true}, {part.operands[1], false}};
  Conjuncts operands;
  if (part.kind == (whole.positive ? Kind::And : Kind::Or))
    for (SubformulaId operand : part.operands)
      operands.push_back({operand, whole.positive});
  return operands;
}

/// Adds `pending` to the goal with its quantifiers opened, but for one disjunction to split on.
std::optional<Signed> absorb(const Formula &formula, Conjuncts pending, Goal &goal) {
  std::optional<Signed> disjunction;
  for (size_t done = 0; done < pending.size();) {
    Signed conjunct = pending[done++];
    if (isExistential(formula, conjunct)) {
      goal.open.push_back(conjunct.part);
      pending.append(demandsOf(formula, conjunct));
    } else if (operandsIfConjunction(formula, !conjunct).empty() ||
               !hasQuantifier(formula, conjunct.part)) {
      goal.conjuncts.push_back(conjunct);
    } else if (std::optional<Signed> earlier = std::exchange(disjunction, conjunct)) {
      goal.conjuncts.push_back(*earlier);
    }
  }
  return disjunction;
}

void addGoals(const Formula &formula, Goal goal, llvm::ArrayRef<Signed> more,
              std::vector<Goal> &out) {
  Conjuncts pending;
  for (Signed part : more)
    addConjuncts(formula, part, pending);
  std::optional<Signed> disjunction = absorb(formula, std::move(pending), goal);
  if (!disjunction)
    return out.push_back(std::move(goal));
  goal.sides.emplace_back();
  for (Signed denied : operandsIfConjunction(formula, !*disjunction)) {
    goal.sides.back() = !denied;
    addGoals(formula, goal, !denied, out);
  }
}

} // namespace

void addConjuncts(const Formula &formula, Signed whole, Conjuncts &out) {
  Conjuncts operands = operandsIfConjunction(formula, whole);
  if (operands.empty())
    out.push_back(whole);
  for (Signed operand : operands)
    addConjuncts(formula, operand, out);
}

void addClasses(const Formula &formula, SubformulaId part, std::vector<ClassId> &out) {
  if (formula[part].kind == Kind::InClass)
    out.push_back(formula[part].letters);
  for (SubformulaId operand : formula[part].operands)
    addClasses(formula, operand, out);
}

bool isExistential(const Formula &formula, Signed part) {
  return formula[part.part].kind == (part.positive ? Kind::Exists : Kind::Forall);
}

Conjuncts demandsOf(const Formula &formula, Signed quantifier) {
  const Subformula &part = formula[quantifier.part];
  Conjuncts demands;
  if (part.domain())
    demands.push_back({part.domain(), true});
  addConjuncts(formula, {part.body(), quantifier.positive}, demands);
  return demands;
}

std::vector<Goal> splitGoal(const Formula &formula, const Goal &whole) {
  std::vector<Goal> goals;
  addGoals(formula, {whole.open, {}, whole.sides}, whole.conjuncts, goals);
  return goals;
}

} // namespace parley::logic
