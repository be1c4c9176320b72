#include "backend/logic/tracks/Plan.h"

#include "ir/support/Interner.h"

#include "llvm/Support/SaveAndRestore.h"

#include <algorithm>
#include <bit>

namespace parley::logic {
namespace {

class Planner {
public:
  Planner(const Formula &formula, Budget &budget) : formula(formula), budget(budget) {}

  std::optional<Plan> run(const Goal &goal) && {
    for (SubformulaId quantifier : goal.open)
      plan.open = plan.open | bind(formula[quantifier].x);
    plan.result = conjoin(operandsOf(goal.conjuncts));
    return isTooDeep ? std::nullopt : std::optional(std::move(plan));
  }

private:
  using Kind = Subformula::Kind;
  using Operand = Plan::Operand;
  /// They stand for their conjunction.
  using Operands = llvm::SmallVector<Operand, 4>;

  FreeTracks bind(BinderId variable) {
    isTooDeep = isTooDeep || depth == trackLimit;
    Tracks track = isTooDeep ? 0 : Tracks(1) << depth++;
    return tracks[variable] = {track, formula.variables[variable].isSet ? 0 : track};
  }

  FreeTracks freeIn(Operand operand) const { return plan.operations[operand.index].free; }

  Operand add(const Plan::Operation &operation) {
    budget.check();
    auto [index, isNew] =
        known.intern({uint32_t(operation.kind), operation.x.all, operation.x.events,
                      operation.y.all, operation.letters.index, operation.left.index,
                      operation.left.positive, operation.right.index, operation.right.positive});
    if (isNew)
      plan.operations.push_back(operation);
    return {index};
  }

  Operand combine(Kind kind, Operand left, Operand right) {
    return add({.kind = kind, .left = left, .right = right, .free = freeIn(left) | freeIn(right)});
  }

  /// Those with few variables go first, as each variable doubles the cost of a product.
  Operand conjoin(Operands operands) {
    if (operands.empty())
      return add({Kind::True});
    std::ranges::stable_sort(operands, {},
                             [&](Operand operand) { return std::popcount(freeIn(operand).all); });
    Operand all = operands.front();
    for (Operand operand : llvm::drop_begin(operands))
      all = combine(Kind::And, all, operand);
    return all;
  }

  Operands operandsOf(llvm::ArrayRef<Signed> parts) {
    Conjuncts conjuncts;
    for (Signed part : parts)
      addConjuncts(formula, part, conjuncts);
    Operands operands;
    for (Signed conjunct : conjuncts) {
      if (isExistential(formula, conjunct))
        operands.append(operandsOfExistential(conjunct));
      else
        operands.push_back(operandOf(conjunct));
    }
    return operands;
  }

  Operands operandsOfExistential(Signed quantifier) {
    llvm::SaveAndRestore outer(depth);
    FreeTracks variable = bind(formula[quantifier.part].x);
    Operands inside;
    Operands outside;
    for (Operand operand : operandsOf(demandsOf(formula, quantifier)))
      (freeIn(operand).all & variable.all ? inside : outside).push_back(operand);
    Operand body = conjoin(std::move(inside));
    outside.push_back(add({.kind = Kind::Exists,
                           .x = variable,
                           .left = body,
                           .free = freeIn(body).without(variable.all)}));
    return outside;
  }

  /// For a part that is neither a conjunction nor existential, so its negation may be.
  Operand operandOf(Signed conjunct) {
    const Subformula &part = formula[conjunct.part];
    if (part.kind == Kind::Iff) {
      Operand left = conjoin(operandsOf(Signed{part.operands[0]}));
      Operand right = conjoin(operandsOf(Signed{part.operands[1], conjunct.positive}));
      return combine(Kind::Iff, left, right);
    }
    if (!part.operands.empty())
      return !conjoin(operandsOf(!conjunct));
    return conjunct.positive ? atom(part) : !atom(part);
  }

  Operand atom(const Subformula &part) {
    if (part.kind == Kind::False)
      return !add({Kind::True});
    FreeTracks x = part.x ? tracks.at(part.x) : FreeTracks();
    FreeTracks y = part.y ? tracks.at(part.y) : FreeTracks();
    return add({.kind = part.kind, .x = x, .y = y, .letters = part.letters, .free = x | y});
  }

  const Formula &formula;
  Budget &budget;
  Plan plan;
  Interner known;
  llvm::DenseMap<BinderId, FreeTracks> tracks;
  unsigned depth = 0;
  bool isTooDeep = false;
};

} // namespace

std::optional<Plan> planFor(const Goal &goal, const Formula &formula, Budget &budget) {
  return Planner(formula, budget).run(goal);
}

} // namespace parley::logic
