// The part of `TermBuilder` that reads types, whose bounds must be known at compile time.

#include "frontend/elaborate/system/Terms.h"

#include "ir/support/Text.h"

namespace parley::elaborate {

using syntax::Expr;

bool TermBuilder::checkStatic(const Expr &expr) {
  bool isNamed = expr.kind == Expr::Kind::Name || expr.kind == Expr::Kind::Index;
  const Locals::Entry *local = isNamed ? locals.find(expr.name.text) : nullptr;
  if (!local || local->constant)
    return llvm::all_of(expr.operands, [&](const Expr &operand) { return checkStatic(operand); });
  fail(Code::Misplaced, expr.loc,
       quote(expr.name.text) + " is a variable, but this must be known at compile time");
  return false;
}

std::optional<int32_t> TermBuilder::staticInteger(const Expr &expr) {
  if (!checkStatic(expr))
    return std::nullopt;
  return unreachable ? constantValue(build(expr, integerType))
                     : context.integer(expr, locals.constants());
}

std::nullopt_t TermBuilder::failRange(Loc loc, const llvm::Twine &message) {
  if (!unreachable)
    fail(Code::OutOfRange, loc, message);
  return std::nullopt;
}

std::optional<Type> TermBuilder::domain(const syntax::TypeExpr &type) {
  if (type.kind != syntax::TypeExpr::Kind::Range || type.length)
    return context.domain(type, locals.constants());
  std::optional<int32_t> low = staticInteger(type.bounds[0]);
  std::optional<int32_t> high = staticInteger(type.bounds[1]);
  return low && high ? std::optional(Type::range(*low, *high)) : std::nullopt;
}

std::optional<Variable> TermBuilder::variable(syntax::Name name, const syntax::TypeExpr &type) {
  using Kind = syntax::TypeExpr::Kind;
  Variable variable = {name.text.str(), name.loc};
  if (type.kind == Kind::Process || type.kind == Kind::Lock || type.kind == Kind::Resource) {
    static constexpr ValueType types[] = {processType, lockType, resourceType};
    variable.type = types[size_t(type.kind) - size_t(Kind::Process)];
  } else {
    std::optional<Type> data = domain({type.kind, type.loc, type.name, type.bounds});
    if (!data)
      return std::nullopt;
    if (data->size() == 0)
      return failRange(type.loc, "the range " + context.vocabulary.spell(*data) + " is empty");
    variable.type.data = *data;
  }
  if (!type.length)
    return variable;

  std::optional<int32_t> length = staticInteger(*type.length);
  if (!length)
    return std::nullopt;
  if (*length < 1)
    return failRange(type.length->loc,
                     "an array needs at least one element, but this is " + llvm::Twine(*length));
  context.spend(type.length->loc, *length);
  variable.isArray = true;
  variable.length = *length;
  return variable;
}

} // namespace parley::elaborate
