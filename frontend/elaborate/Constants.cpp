// Evaluates expressions and types at compile time.

#include "frontend/elaborate/Context.h"

#include "frontend/elaborate/Limits.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::elaborate {
namespace {

using syntax::Expr;

Value memberOf(const Family &family, int32_t index) {
  static constexpr Value::Kind kinds[] = {Value::Kind::Process, Value::Kind::Lock,
                                          Value::Kind::Resource};
  return {kinds[size_t(family.sort)], {}, int32_t(family.first + index)};
}

class Evaluator {
public:
  Evaluator(Context &context, const Scope &scope) : context(context), scope(scope) {}

  /// `what` names what the place needs, for the error about an unknown name.
  std::optional<Value> evaluate(const Expr &expr, llvm::StringRef what = "name") {
    Context::Nested nested(context, expr.loc);
    context.spendOperands(expr.loc);
    switch (expr.kind) {
    case Expr::Kind::Integer:
      return Value::integer(expr.value);
    case Expr::Kind::Boolean:
      return Value::boolean(expr.value);
    case Expr::Kind::Name:
    case Expr::Kind::Index:
      return named(expr, what);
    case Expr::Kind::Negate:
      return negate(expr);
    case Expr::Kind::Not:
      return invert(expr);
    case Expr::Kind::Binary:
      return isLogical(expr.op) ? connect(expr) : combine(expr);
    default:
      return fail(Code::Misplaced, expr.loc, "expected a value that is known at compile time");
    }
  }

  /// Checks that the value is of the same kind as `model`, whatever its range.
  std::optional<Value> evaluateLike(Value model, const Expr &expr) {
    static constexpr const char *nouns[] = {"name", "process", "lock", "resource"};
    std::optional<Value> value = evaluate(expr, nouns[size_t(model.kind)]);
    if (!value || (value->kind == model.kind && value->type.comparableTo(model.type)))
      return value;
    return fail(Code::TypeMismatch, expr.loc,
                "expected " + context.describe(model) + ", but this is " +
                    context.describe(*value));
  }

private:
  std::nullopt_t fail(Code code, Loc loc, const llvm::Twine &message) {
    context.diagnostics.report(code, loc, message);
    return std::nullopt;
  }

  std::optional<Value> named(const Expr &expr, llvm::StringRef what) {
    context.spendOperands(expr.loc, scope.size() / limits::bindingsPerOperand);
    const Value *value = nullptr;
    if (const Binding *local = findIn(scope, expr.name.text)) {
      context.noteUse(expr.name, local->loc);
      value = &local->value;
    } else {
      auto locals = llvm::map_range(scope, [](const Binding &binding) { return binding.name; });
      const Entity *entity = context.lookup(expr.name, what, llvm::to_vector(locals));
      if (!entity)
        return std::nullopt;
      if (entity->kind == Entity::Kind::Family)
        return member(expr, entity->family);
      if (entity->kind != Entity::Kind::Constant)
        return fail(Code::TypeMismatch, expr.name.loc,
                    quote(expr.name.text) + " is " + entity->describe(context.vocabulary) +
                        ", not a " + (what == "name" ? "value" : what));
      value = &entity->value;
    }
    if (expr.kind == Expr::Kind::Index)
      return takesNoIndex(expr);
    return *value;
  }

  std::nullopt_t takesNoIndex(const Expr &expr) {
    return fail(Code::TypeMismatch, expr.loc,
                quote(expr.name.text) + " is not a family, so it takes no index");
  }

  std::optional<Value> member(const Expr &expr, FamilyId id) {
    bool hasIndex = expr.kind == Expr::Kind::Index;
    if (!context.vocabulary.families[id].indexed)
      return hasIndex ? takesNoIndex(expr)
                      : std::optional(memberOf(context.vocabulary.families[id], 0));
    if (!hasIndex)
      return fail(Code::TypeMismatch, expr.loc,
                  quote(expr.name.text) + " is a family; name one member, as in " +
                      quote(spellName(expr.name.text) + "[0]"));
    std::optional<int32_t> index = context.integer(expr.operands[0], scope);
    if (!index)
      return std::nullopt;
    const Family &family = context.vocabulary.families[id];
    if (*index >= 0 && uint32_t(*index) < family.size)
      return memberOf(family, *index);
    return fail(Code::OutOfRange, expr.operands[0].loc,
                "index " + llvm::Twine(*index) + " is outside " + quote(family.name) +
                    ", whose members are 0.." + llvm::Twine(family.size - 1));
  }

  std::optional<Value> negate(const Expr &expr) {
    std::optional<Value> operand = evaluateLike(Value::integer(0), expr.operands[0]);
    return operand ? std::optional(Value::integer(-operand->number)) : std::nullopt;
  }

  std::optional<Value> invert(const Expr &expr) {
    std::optional<Value> operand = evaluateLike(Value::boolean(false), expr.operands[0]);
    return operand ? std::optional(Value::boolean(!operand->number)) : std::nullopt;
  }

  void surveySkipped(llvm::ArrayRef<Expr> operands) {
    if (context.survey)
      for (const Expr &operand : operands)
        evaluate(operand);
  }

  /// Stops at the operand that settles the result, so `n > 0 and 6 / n > 1` is fine.
  std::optional<Value> connect(const Expr &expr) {
    std::optional<Value> result = evaluateLike(Value::boolean(false), expr.operands[0]);
    for (const Expr &operand : llvm::drop_begin(expr.operands)) {
      if (!result)
        break;
      std::optional<int64_t> ifFalse = apply(expr.op, result->number, 0);
      if (ifFalse == apply(expr.op, result->number, 1)) {
        surveySkipped({&operand, std::to_address(expr.operands.end())});
        return Value::boolean(*ifFalse);
      }
      std::optional<Value> next = evaluateLike(*result, operand);
      if (!next)
        return std::nullopt;
      result = Value::boolean(*apply(expr.op, result->number, next->number));
    }
    return result;
  }

  std::optional<Value> combine(const Expr &expr) {
    std::optional<Value> left = isArithmetic(expr.op)
                                    ? evaluateLike(Value::integer(0), expr.operands[0])
                                    : evaluate(expr.operands[0]);
    if (!left)
      surveySkipped(expr.operands[1]);
    std::optional<Value> right = left ? evaluateLike(*left, expr.operands[1]) : std::nullopt;
    if (!right)
      return std::nullopt;
    bool isEquality = expr.op == Operator::Equal || expr.op == Operator::NotEqual;
    if (left->kind != Value::Kind::Data && !isEquality)
      return fail(Code::TypeMismatch, expr.loc,
                  context.describe(*left) + " can only be compared with '==' or '!='");
    if (std::optional<int64_t> result = apply(expr.op, left->number, right->number))
      return isArithmetic(expr.op) ? Value::integer(*result) : Value::boolean(*result);
    if (right->number == 0)
      return fail(Code::OutOfRange, expr.loc, "division by zero");
    return fail(Code::OutOfRange, expr.loc,
                "the result is past the largest integer, " + llvm::Twine(limits::integer));
  }

  Context &context;
  const Scope &scope;
};

/// The value that `argument` gives to a parameter of the type `declared`.
std::optional<Value> argumentValue(Context &context, const syntax::TypeExpr &declared,
                                   const Scope &callee, const Expr &argument, const Scope &caller) {
  using Kind = syntax::TypeExpr::Kind;
  if (declared.length) {
    context.diagnostics.report(Code::Misplaced, declared.loc, "this parameter cannot be an array");
    return std::nullopt;
  }
  Evaluator evaluator(context, caller);
  if (declared.kind == Kind::Process)
    return evaluator.evaluateLike({Value::Kind::Process}, argument);
  if (declared.kind == Kind::Lock)
    return evaluator.evaluateLike({Value::Kind::Lock}, argument);
  if (declared.kind == Kind::Resource)
    return evaluator.evaluateLike({Value::Kind::Resource}, argument);
  std::optional<Type> type = context.type(declared, callee);
  std::optional<int32_t> number = type ? context.evaluateAs(*type, argument, caller) : std::nullopt;
  return number ? std::optional(Value::data(*type, *number)) : std::nullopt;
}

} // namespace

std::string describeType(Type type, const Vocabulary &vocabulary) {
  if (type.kind == Type::Kind::Enum)
    return "a value of " + quote(vocabulary.enums[type.enumeration].name);
  return type.kind == Type::Kind::Bool ? "a bool" : "an integer";
}

std::optional<Value> Context::evaluate(const Expr &expr, const Scope &scope) {
  return Evaluator(*this, scope).evaluate(expr);
}

std::optional<int32_t> Context::evaluateAs(Type type, const Expr &expr, const Scope &scope) {
  std::optional<Value> value = Evaluator(*this, scope).evaluateLike(Value::data(type, 0), expr);
  if (!value)
    return std::nullopt;
  if (type.contains(value->number))
    return value->number;
  diagnostics.report(Code::OutOfRange, expr.loc,
                     llvm::Twine(value->number) + " is outside the range " +
                         vocabulary.spell(type));
  return std::nullopt;
}

std::optional<int32_t> Context::integer(const Expr &expr, const Scope &scope) {
  return evaluateAs(Type::range(-limits::integer, limits::integer), expr, scope);
}

std::optional<ProcessId> Context::process(const Expr &expr, const Scope &scope) {
  std::optional<Value> value = Evaluator(*this, scope).evaluateLike({Value::Kind::Process}, expr);
  return value ? std::optional(ProcessId(value->number)) : std::nullopt;
}

std::optional<LabelId> Context::label(Signal::Kind kind, const syntax::SignalUse &use,
                                      const Scope &scope) {
  if (use.isWildcard) {
    diagnostics.report(Code::Misplaced, use.loc, "'_' cannot stand for a name here");
    return std::nullopt;
  }
  std::optional<SignalId> id = signal(kind, use.name);
  if (!id)
    return std::nullopt;
  llvm::ArrayRef<Field> fields = vocabulary.signals[*id].fields;
  if (!checkArgumentCount(use.name, use.loc, use.arguments.size(), fields.size()))
    return std::nullopt;
  llvm::SmallVector<int32_t> values;
  for (auto [field, argument] : llvm::zip(fields, use.arguments))
    if (std::optional<int32_t> value = evaluateAs(field.type, argument, scope))
      values.push_back(*value);
  return values.size() == fields.size() ? std::optional(vocabulary.label(*id, values))
                                        : std::nullopt;
}

std::optional<Type> Context::domain(const syntax::TypeExpr &written, const Scope &scope) {
  if (!written.length)
    return type(written, scope);
  diagnostics.report(Code::Misplaced, written.loc, "expected a type that is not an array");
  return std::nullopt;
}

std::optional<Type> Context::type(const syntax::TypeExpr &type, const Scope &scope) {
  using Kind = syntax::TypeExpr::Kind;
  if (type.kind == Kind::Bool)
    return Type();
  if (type.kind == Kind::Range) {
    std::optional<int32_t> low = integer(type.bounds[0], scope);
    std::optional<int32_t> high = integer(type.bounds[1], scope);
    return low && high ? std::optional(Type::range(*low, *high)) : std::nullopt;
  }
  if (type.kind != Kind::Named) {
    diagnostics.report(Code::TypeMismatch, type.loc, "expected 'bool', an enum or a range here");
    return std::nullopt;
  }
  const Entity *entity = lookup(type.name, "type");
  if (!entity)
    return std::nullopt;
  if (entity->kind == Entity::Kind::Enum) {
    int32_t last = vocabulary.enums[entity->enumeration].members.size() - 1;
    return Type{Type::Kind::Enum, 0, last, entity->enumeration};
  }
  if (entity->kind == Entity::Kind::Family && vocabulary.families[entity->family].indexed)
    return Type::range(0, vocabulary.families[entity->family].size - 1);
  diagnostics.report(Code::TypeMismatch, type.loc,
                     quote(type.name.text) + " is " + entity->describe(vocabulary) +
                         ", not an enum or a family");
  return std::nullopt;
}

std::optional<Scope> Context::bind(const syntax::Decl &decl, const Expr &use, const Scope &scope) {
  if (!checkArgumentCount(use.name, use.loc, use.operands.size(), decl.parameters.size()))
    return std::nullopt;
  Scope callee;
  for (auto [parameter, argument] : llvm::zip(decl.parameters, use.operands)) {
    if (!parameter.type) {
      diagnostics.report(Code::Misplaced, parameter.name.loc, "this parameter needs a type");
      return std::nullopt;
    }
    std::optional<Value> value = argumentValue(*this, *parameter.type, callee, argument, scope);
    if (!value)
      return std::nullopt;
    callee.push_back({parameter.name.text, *value, parameter.name.loc});
  }
  return callee;
}

std::string Context::spell(Value value) const {
  switch (value.kind) {
  case Value::Kind::Process:
    return vocabulary.spell(ProcessId(value.number));
  case Value::Kind::Lock:
    return vocabulary.spell(LockId(value.number));
  case Value::Kind::Resource:
    return vocabulary.spell(ResourceId(value.number));
  default:
    return vocabulary.spell(value.type, value.number);
  }
}

std::string Context::spell(llvm::StringRef name, const Scope &arguments) const {
  if (arguments.empty())
    return name.str();
  auto values = llvm::map_range(arguments, [&](Binding bound) { return spell(bound.value); });
  return name.str() + "(" + llvm::join(llvm::to_vector(values), ", ") + ")";
}

std::string Context::describe(Value value) const {
  static constexpr const char *others[] = {"", "a process", "a lock", "a resource"};
  return value.kind == Value::Kind::Data ? describeType(value.type, vocabulary)
                                         : others[size_t(value.kind)];
}

} // namespace parley::elaborate
