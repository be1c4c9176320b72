// Weaving the lanes only adds to causal order. So `x < y` is sure to be true if the lanes say so,
// and sure to be false if they say `y <= x`.

#include "backend/logic/Lanes.h"

#include "backend/logic/Vacuity.h"
#include "backend/logic/formulas/Pursue.h"

namespace parley::logic {
namespace {

/// Makes a formula that is true of the lanes only if the given one is, however they are woven.
class Strengthener {
public:
  explicit Strengthener(const Formula &given) : given(given) {
    result.variables = given.variables;
    result.classes = given.classes;
    anyEvent = result.classes.add(LetterClass::any());
  }

  /// Gives nothing if there is order inside an `iff`, where it counts both ways.
  std::optional<Formula> run() && {
    result.root = rewrite(given.root, Side::Positive);
    return isStuck ? std::nullopt : std::optional(std::move(result));
  }

private:
  using Kind = Subformula::Kind;
  enum class Side : int8_t { Negative = -1, Both, Positive };

  static Side sideOfOperand(const Subformula &part, size_t index, Side side) {
    if (part.kind == Kind::Iff)
      return Side::Both;
    bool isPremise = index + 1 < part.operands.size() &&
                     (part.kind == Kind::Implies || part.kind == Kind::Forall);
    return part.kind == Kind::Not || isPremise ? Side(-int(side)) : side;
  }

  SubformulaId rewrite(SubformulaId id, Side side) {
    Subformula part = given[id];
    if (part.kind == Kind::Before || part.kind == Kind::AtMost || part.kind == Kind::Next)
      return rewriteOrder(part, side);
    for (auto [index, operand] : llvm::enumerate(part.operands))
      operand = rewrite(operand, sideOfOperand(part, index, side));
    if (part.isQuantifier() && !given.variables[part.x].isSet)
      part.operands = {domainOfEvents(part), part.body()};
    // Its left side has been made harder to meet, so it must not be taken for vacuous.
    if (part.kind == Kind::Implies && side == Side::Negative) {
      part.kind = Kind::Or;
      part.operands[0] = result.connective(Kind::Not, part.operands[0], part.loc);
    }
    SubformulaId copy = result.parts.add(part);
    result.uses[copy] = given.placeOf(id);
    return copy;
  }

  /// The quantifier's domain, without the beats that are no event. A class has none of those.
  SubformulaId domainOfEvents(const Subformula &quantifier) {
    SubformulaId domain = quantifier.domain();
    if (domain && result[domain].kind == Kind::InClass)
      return domain;
    SubformulaId isEvent = result.inClass(quantifier.x, anyEvent, quantifier.loc);
    return domain ? result.connective(Kind::And, {isEvent, domain}, quantifier.loc) : isEvent;
  }

  SubformulaId rewriteOrder(const Subformula &atom, Side side) {
    isStuck = isStuck || side == Side::Both;
    if (side == Side::Positive)
      return atom.kind == Kind::Next ? result.truth(false, atom.loc) : result.parts.add(atom);
    Kind converse = atom.kind == Kind::AtMost ? Kind::Before : Kind::AtMost;
    return result.connective(Kind::Not, result.relation(converse, atom.y, atom.x, atom.loc),
                             atom.loc);
  }

  const Formula &given;
  Formula result;
  ClassId anyEvent;
  bool isStuck = false;
};

} // namespace

std::optional<Outcome> proveFormulaOnLanes(const Schedules &schedules, const Nfa &trace,
                                           const Query &query) {
  // The attempt may lead nowhere, and must then leave memory for an exact search.
  constexpr size_t nodeLimit = size_t(1) << 22;
  std::optional<Formula> stronger = Strengthener(query.object(1).as<Formula>()).run();
  if (!stronger)
    return std::nullopt;
  ClassMatches classes(*stronger, schedules);
  try {
    if (findExample({.conjuncts = {{stronger->root, false}}}, classes, query.budget, nodeLimit))
      return std::nullopt;
  } catch (const OutOfNodes &) {
    return std::nullopt;
  }
  return Outcome{.diagnostics = vacuityWarnings(classes, trace, query)};
}

} // namespace parley::logic
