#include "frontend/elaborate/system/Terms.h"

#include "frontend/elaborate/Limits.h"
#include "ir/support/Text.h"

namespace parley::elaborate {
namespace {

using syntax::Expr;
using Sort = ValueType::Sort;

ValueType typeOf(Value value) { return {Sort(value.kind), value.type}; }

ValueType typeOfMembers(const Family &family) {
  static constexpr ValueType types[] = {processType, lockType, resourceType};
  return types[size_t(family.sort)];
}

const Expr *indexOf(const Expr &expr) {
  return expr.kind == Expr::Kind::Index ? expr.operands.data() : nullptr;
}

} // namespace

TermId TermBuilder::add(Term term) {
  context.spendOperands(term.loc, limits::operandsPerTerm);
  return system.terms.add(term);
}

TermId TermBuilder::fail(Code code, Loc loc, const llvm::Twine &message) {
  context.diagnostics.report(code, loc, message);
  return {};
}

std::string TermBuilder::describe(ValueType type) const {
  return type.sort == Sort::Thread ? "a thread"
                                   : context.describe({Value::Kind(type.sort), type.data});
}

TermId TermBuilder::build(const Expr &expr, ValueType type) {
  static constexpr const char *nouns[] = {"name", "process", "lock", "resource", "thread"};
  return expect(infer(expr, nouns[size_t(type.sort)]), type);
}

TermId TermBuilder::expect(TermId term, ValueType type) {
  if (!term)
    return {};
  ValueType actual = system.terms[term].type;
  if (actual.sort == type.sort && actual.data.comparableTo(type.data))
    return term;
  return fail(Code::TypeMismatch, system.terms[term].loc,
              "expected " + describe(type) + ", but this is " + describe(actual));
}

TermId TermBuilder::infer(const Expr &expr, llvm::StringRef what) {
  Context::Nested nested(context, expr.loc);
  switch (expr.kind) {
  case Expr::Kind::Integer:
    return constant(integerType, expr.value, expr.loc);
  case Expr::Kind::Boolean:
    return constant(boolType, expr.value, expr.loc);
  case Expr::Kind::Name:
  case Expr::Kind::Index:
    return named(expr, what);
  case Expr::Kind::Negate: {
    TermId zero = constant(integerType, 0, expr.loc);
    return binary(Operator::Subtract, zero, build(expr.operands[0], integerType), expr.loc);
  }
  case Expr::Kind::Not:
    return negation(build(expr.operands[0], boolType), expr.loc);
  case Expr::Kind::Binary:
    return operation(expr);
  case Expr::Kind::Forall:
  case Expr::Kind::Exists:
    return quantifier(expr);
  case Expr::Kind::Member:
  case Expr::Kind::At:
    return exported(expr);
  case Expr::Kind::Wildcard:
  case Expr::Kind::Let:
    return fail(Code::Misplaced, expr.loc,
                "'_' and 'let' stand only for a field, sender or tag of a receive");
  case Expr::Kind::Call:
    return fail(Code::Misplaced, expr.loc,
                "a call cannot stand here; assign its result to a variable first");
  default:
    return fail(Code::Misplaced, expr.loc, "this belongs in a formula or pattern, not in code");
  }
}

TermId TermBuilder::named(const Expr &expr, llvm::StringRef what) {
  if (const Locals::Entry *local = locals.find(expr.name.text)) {
    context.noteUse(expr.name, local->loc);
    if (local->constant)
      return constant(*local->constant, expr);
    return local->variable ? access(local->variable, indexOf(expr), expr.loc) : TermId();
  }
  std::vector<llvm::StringRef> names;
  if (!context.find(expr.name) && context.wantsSuggestions())
    for (const Locals::Entry &entry : locals.all())
      names.push_back(entry.name);
  const Entity *entity = context.lookup(expr.name, what, names);
  if (!entity)
    return {};
  if (entity->kind == Entity::Kind::Family && indexOf(expr) &&
      context.vocabulary.families[entity->family].indexed)
    return member(entity->family, expr);
  std::optional<Value> value = context.evaluate(expr, {});
  return value ? constant(*value, expr) : TermId();
}

TermId TermBuilder::constant(Value value, const Expr &expr) {
  if (indexOf(expr))
    return fail(Code::TypeMismatch, expr.loc,
                quote(expr.name.text) + " is not an array or a family, so it takes no index");
  return constant(typeOf(value), value.number, expr.loc);
}

TermId TermBuilder::access(VariableId id, const Expr *index, Loc loc) {
  const Variable &variable = system.variables[id];
  if (variable.isArray != bool(index)) {
    std::string problem =
        index ? " is not an array, so it takes no index"
              : " is an array; name one element, as in " + quote(spellName(variable.name) + "[0]");
    context.diagnostics.report(Code::TypeMismatch, loc, quote(variable.name) + problem)
        .note(variable.loc, "it is declared here");
    return {};
  }
  if (!index)
    return use(id, loc);
  Term element = {.kind = Term::Kind::Element, .type = variable.type, .loc = loc, .variable = id};
  element.left = build(*index, integerType);
  return element.left ? add(element) : TermId();
}

TermId TermBuilder::member(FamilyId id, const Expr &expr) {
  TermId index = build(expr.operands[0], integerType);
  if (!index)
    return {};
  const Family &family = context.vocabulary.families[id];
  std::optional<int32_t> known = constantValue(index);
  if (known && *known >= 0 && uint32_t(*known) < family.size)
    return constant(typeOfMembers(family), family.first + *known, expr.loc);
  return add({.kind = Term::Kind::Member,
              .type = typeOfMembers(family),
              .loc = expr.loc,
              .family = id,
              .left = index});
}

TermId TermBuilder::operation(const Expr &expr) {
  if (isLogical(expr.op) || isArithmetic(expr.op)) {
    std::vector<TermId> operands;
    operands.reserve(expr.operands.size());
    for (const Expr &operand : expr.operands)
      operands.push_back(build(operand, isLogical(expr.op) ? boolType : integerType));
    return connect(expr.op, operands, expr.loc);
  }
  TermId left = infer(expr.operands[0]);
  TermId right = infer(expr.operands[1]);
  if (!left)
    return {};
  ValueType type = system.terms[left].type;
  bool isEquality = expr.op == Operator::Equal || expr.op == Operator::NotEqual;
  if (type.sort == Sort::Thread)
    return fail(Code::TypeMismatch, expr.loc, "a thread can only be joined");
  if (type.sort != Sort::Data && !isEquality)
    return fail(Code::TypeMismatch, expr.loc,
                describe(type) + " can only be compared with '==' or '!='");
  return binary(expr.op, left, expect(right, type), expr.loc);
}

TermId TermBuilder::quantifier(const Expr &expr) {
  if (!expr.domain || expr.bindsSet)
    return fail(Code::Misplaced, expr.loc, "in code, a quantifier ranges over a type or a family");
  std::optional<Type> range = domain(*expr.domain);
  if (!range)
    return {};
  context.spend(expr.loc, range->size());
  std::vector<TermId> operands;
  for (int64_t value = range->low; value <= context.roundsOver(*range).high; ++value) {
    Locals::Block block(locals);
    locals.declareConstant(expr.name, Value::data(*range, value));
    operands.push_back(build(expr.operands[0], boolType));
    if (!operands.back())
      return {};
  }
  return connect(expr.kind == Expr::Kind::Forall ? Operator::And : Operator::Or, operands,
                 expr.loc);
}

TermId TermBuilder::exported(const Expr &expr) {
  if (!exports)
    return fail(Code::Misplaced, expr.loc,
                "only 'final' may look at the labels and variables of a process");
  const Expr &owner = expr.operands[0];
  std::optional<ProcessId> process =
      checkStatic(owner) ? context.process(owner, locals.constants()) : std::nullopt;
  if (!process)
    return {};
  std::string name = context.vocabulary.spell(*process);
  auto found = exports->find(system.bodyOf(*process));
  if (found == exports->end())
    return fail(Code::UnknownName, owner.loc, quote(name) + " has no code in this system");

  const Exports &names = found->second;
  auto failToFind = [&](const llvm::Twine &what, const auto &known) {
    context.diagnostics.report(Code::UnknownName, expr.name.loc, quote(name) + " has no " + what)
        .suggestName(expr.name.text, llvm::to_vector(known.keys()));
    return TermId();
  };
  if (expr.kind == Expr::Kind::Member) {
    auto variable = names.variables.find(expr.name.text);
    if (variable == names.variables.end())
      return failToFind("variable " + quote(expr.name.text) + " in its outermost block",
                        names.variables);
    if (variable->second)
      context.noteUse(expr.name, system.variables[variable->second].loc);
    const Expr *index = expr.operands.size() > 1 ? &expr.operands[1] : nullptr;
    return variable->second ? access(variable->second, index, expr.loc) : TermId();
  }
  if (!names.labels.contains(expr.name.text))
    return failToFind("label " + quote(expr.name.text), names.labels);
  context.noteUse(expr.name, names.labels.lookup(expr.name.text));
  MarkId mark = system.findMark(expr.name.text);
  auto isMarked = [&](const Instruction &other) { return llvm::is_contained(other.marks, mark); };
  if (llvm::none_of(system.bodies[found->first].code, isMarked))
    return constant(boolType, false, expr.loc);
  return add(
      {.kind = Term::Kind::At, .loc = expr.loc, .value = int32_t(process->index), .mark = mark});
}

TermId TermBuilder::place(const Expr &expr) {
  const Locals::Entry *local = locals.find(expr.name.text);
  if (local && local->variable && !indexOf(expr) && system.variables[local->variable].isArray) {
    context.noteUse(expr.name, local->loc);
    return use(local->variable, expr.loc);
  }
  TermId term = infer(expr, "variable");
  if (!term || (system.terms[term].variable && system.terms[term].type.sort != Sort::Thread))
    return term;
  return fail(Code::TypeMismatch, expr.loc,
              quote(expr.name.text) + " is not a variable, so it cannot be assigned");
}

FamilyId TermBuilder::processFamily(const Expr &expr) {
  const Entity *entity = locals.find(expr.name.text) ? nullptr : context.find(expr.name);
  if (!entity || entity->kind != Entity::Kind::Family)
    return {};
  context.noteUse(expr.name, entity->loc);
  const Family &family = context.vocabulary.families[entity->family];
  return family.indexed && family.sort == Family::Sort::Process ? entity->family : FamilyId();
}

TermId TermBuilder::constant(ValueType type, int32_t value, Loc loc) {
  return add({.type = type, .loc = loc, .value = value});
}

TermId TermBuilder::use(VariableId variable, Loc loc) {
  return add({.kind = Term::Kind::Variable,
              .type = system.variables[variable].type,
              .loc = loc,
              .variable = variable});
}

TermId TermBuilder::negation(TermId operand, Loc loc) {
  if (std::optional<int32_t> known = constantValue(operand))
    return constant(boolType, !*known, loc);
  return operand ? add({.kind = Term::Kind::Not, .loc = loc, .left = operand}) : TermId();
}

TermId TermBuilder::binary(Operator op, TermId left, TermId right, Loc loc) {
  if (!left || !right)
    return {};
  ValueType type = isArithmetic(op) ? integerType : boolType;
  if (std::optional<int32_t> known = constantValue(left)) {
    if (isLogical(op) && apply(op, *known, 0) == apply(op, *known, 1))
      return constant(type, *apply(op, *known, 0), loc);
    if (isLogical(op) && apply(op, *known, 1) == 1)
      return right;
    if (std::optional<int32_t> other = constantValue(right))
      if (std::optional<int64_t> result = apply(op, *known, *other))
        return constant(type, *result, loc);
  }
  return add({.kind = Term::Kind::Binary,
              .op = op,
              .type = type,
              .loc = loc,
              .left = left,
              .right = right});
}

TermId TermBuilder::connect(Operator op, llvm::ArrayRef<TermId> operands, Loc loc) {
  if (operands.size() <= 1)
    return operands.empty() ? constant(boolType, op == Operator::And, loc) : operands[0];
  size_t half = (operands.size() + 1) / 2;
  TermId left = connect(op, operands.take_front(half), loc);
  return binary(op, left, connect(op, operands.drop_front(half), loc), loc);
}

std::optional<int32_t> TermBuilder::constantValue(TermId term) const {
  if (!term || system.terms[term].kind != Term::Kind::Constant)
    return std::nullopt;
  return system.terms[term].value;
}

const Term *TermBuilder::findShared(TermId term) const {
  const Term *found = nullptr;
  system.walk(term, [&](const Term &inner) {
    if (!found && inner.variable && system.variables[inner.variable].isShared())
      found = &inner;
  });
  return found;
}

} // namespace parley::elaborate
