#include "frontend/elaborate/logic/Formulas.h"

#include "frontend/elaborate/Subjects.h"
#include "frontend/elaborate/logic/Terms.h"
#include "ir/support/Text.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace parley::elaborate {
namespace {

using syntax::Expr;
using Kind = Subformula::Kind;

/// The declarations that are being inlined.
using OpenFormulas = llvm::SmallPtrSet<const syntax::Decl *, 8>;

/// Elaborates the body of one formula. A part with an error becomes `true`, so that the parts after
/// it are still checked.
class BodyElaborator {
public:
  BodyElaborator(Context &context, Formula &formula, OpenFormulas &open, Scope values = {})
      : context(context), formula(formula), open(open), terms(context, formula, std::move(values)) {
  }

  SubformulaId elaborate(const Expr &expr) {
    Context::Nested nested(context, expr.loc);
    context.spend(expr.loc);
    switch (expr.kind) {
    case Expr::Kind::Not:
      return negation(elaborate(expr.operands[0]), expr.loc);
    case Expr::Kind::Binary:
      return isLogical(expr.op) ? connective(expr) : comparison(expr);
    case Expr::Kind::In:
      return membership(terms.event(expr.operands[0]), expr.operands[1], expr.loc);
    case Expr::Kind::Arrow:
      return relation(Kind::Message, expr.operands[0], expr.operands[1], expr.loc);
    case Expr::Kind::Forall:
    case Expr::Kind::Exists:
      return quantifier(expr);
    case Expr::Kind::Name:
    case Expr::Kind::Call:
      return use(expr);
    case Expr::Kind::Class:
      return error(Code::TypeMismatch, expr.loc,
                   "a class is not a formula; say which event is in it, as in 'x in [...]'");
    case Expr::Kind::Pattern:
      return error(Code::TypeMismatch, expr.loc,
                   "a pattern is not a formula; check it with 'never'");
    default:
      return condition(expr);
    }
  }

  /// Gives each parameter a meaning of its own, for a formula that nothing calls.
  void assume(const syntax::Parameter &parameter) {
    if (parameter.type)
      terms.locals.enter({FormulaLocal::Kind::Class, {}, formula.classes.add({}), parameter.name});
    else
      terms.locals.enter(newVariable(parameter.name, parameter.isSet));
  }

private:
  SubformulaId error(Code code, Loc loc, const llvm::Twine &message) {
    context.diagnostics.report(code, loc, message);
    return broken();
  }
  SubformulaId broken() { return formula.truth(true); }

  std::optional<bool> constantOf(SubformulaId part) const {
    Kind kind = formula[part].kind;
    if (!formula[part].loc || (kind != Kind::True && kind != Kind::False))
      return std::nullopt;
    return kind == Kind::True;
  }

  SubformulaId negation(SubformulaId operand, Loc loc) {
    if (std::optional<bool> value = constantOf(operand))
      return formula.truth(!*value, loc);
    return formula.connective(Kind::Not, operand, loc);
  }

  SubformulaId condition(const Expr &expr) {
    if (!terms.locals.checkOnlyValues(expr))
      return broken();
    std::optional<int32_t> value = context.evaluateAs(Type(), expr, terms.locals.values());
    return value ? formula.truth(*value, expr.loc) : broken();
  }

  /// A condition on data guards what follows it, as in `i > 0 implies x in [on Worker[i - 1]]`.
  SubformulaId connective(const Expr &expr) {
    Kind kind = expr.op == Operator::And       ? Kind::And
                : expr.op == Operator::Or      ? Kind::Or
                : expr.op == Operator::Implies ? Kind::Implies
                                               : Kind::Iff;
    llvm::SmallVector<SubformulaId> operands;
    for (const Expr &operand : expr.operands) {
      operands.push_back(elaborate(operand));
      bool isConsequent = kind == Kind::Implies && &operand == &expr.operands.back();
      bool guards = kind != Kind::Iff && !isConsequent && operand.kind != Expr::Kind::Boolean;
      if (guards && !context.survey && constantOf(operands.back()) == (kind == Kind::Or))
        return formula.truth(kind != Kind::And, expr.loc);
    }
    auto isConstant = [&](SubformulaId operand) { return constantOf(operand).has_value(); };
    if (!llvm::all_of(operands, isConstant))
      return formula.connective(kind, operands, expr.loc);
    int64_t value = *constantOf(operands.front());
    for (SubformulaId operand : llvm::drop_begin(operands))
      value = *apply(expr.op, value, *constantOf(operand));
    return formula.truth(value, expr.loc);
  }

  SubformulaId comparison(const Expr &expr) {
    const Expr &left = expr.operands[0];
    const Expr &right = expr.operands[1];
    if (isArithmetic(expr.op) || (!terms.locals.find(left) && !terms.locals.find(right)))
      return condition(expr);
    switch (expr.op) {
    case Operator::Equal:
      return relation(Kind::Equal, left, right, expr.loc);
    case Operator::NotEqual:
      return negation(relation(Kind::Equal, left, right, expr.loc), expr.loc);
    case Operator::Less:
      return relation(Kind::Before, left, right, expr.loc);
    case Operator::LessEqual:
      return relation(Kind::AtMost, left, right, expr.loc);
    case Operator::Greater:
      return relation(Kind::Before, right, left, expr.loc);
    default:
      return relation(Kind::AtMost, right, left, expr.loc);
    }
  }

  SubformulaId relation(Kind kind, const Expr &left, const Expr &right, Loc loc) {
    std::optional<FormulaLocal> x = terms.event(left);
    std::optional<FormulaLocal> y = terms.event(right);
    return x && y ? formula.relation(kind, x->variable, y->variable, loc) : broken();
  }

  SubformulaId membership(const std::optional<FormulaLocal> &event, const Expr &collection,
                          Loc loc) {
    std::optional<FormulaLocal> whole = terms.collection(collection);
    if (!event || !whole)
      return broken();
    if (whole->kind == FormulaLocal::Kind::Class)
      return formula.inClass(event->variable, whole->letters, loc);
    return formula.relation(Kind::InSet, event->variable, whole->variable, loc);
  }

  FormulaLocal newVariable(syntax::Name name, bool isSet) {
    return {isSet ? FormulaLocal::Kind::Set : FormulaLocal::Kind::Event,
            formula.variables.add({name.text.str(), isSet}),
            {},
            name};
  }

  SubformulaId quantifier(const Expr &expr) {
    bool hasDomain = expr.domain || expr.eventClass;
    if (hasDomain && expr.bindsSet)
      return error(Code::Misplaced, expr.domain ? expr.domain->loc : expr.eventClass->loc,
                   "a set ranges over all events, so its quantifier takes no 'in'");
    if (expr.domain && !terms.isCollection(*expr.domain))
      return overData(expr);

    FormulaLocal variable = newVariable(expr.name, expr.bindsSet);
    SubformulaId domain;
    if (hasDomain) {
      Expr collection = domainOf(expr);
      domain = membership(variable, collection, collection.loc);
    }
    terms.locals.enter(variable);
    SubformulaId body = elaborate(expr.operands[0]);
    terms.locals.leave();
    Kind kind = expr.kind == Expr::Kind::Forall ? Kind::Forall : Kind::Exists;
    return formula.quantifier(kind, variable.variable, domain, body, expr.loc);
  }

  static Expr domainOf(const Expr &quantifier) {
    if (quantifier.eventClass)
      return {.kind = Expr::Kind::Class,
              .loc = quantifier.eventClass->loc,
              .eventClass = quantifier.eventClass};
    return {
        .kind = Expr::Kind::Name, .loc = quantifier.domain->loc, .name = quantifier.domain->name};
  }

  SubformulaId overData(const Expr &expr) {
    const syntax::TypeExpr &domain = *expr.domain;
    if (domain.length)
      return error(Code::TypeMismatch, domain.loc, "a quantifier cannot range over arrays");
    auto isValue = [&](const Expr &bound) { return terms.locals.checkOnlyValues(bound); };
    if (!llvm::all_of(domain.bounds, isValue))
      return broken();
    std::optional<Type> type = context.type(domain, terms.locals.values());
    if (!type)
      return broken();

    context.spend(domain.loc, type->size());
    size_t errorsBefore = context.diagnostics.errorCount();
    llvm::SmallVector<SubformulaId> copies;
    for (int64_t value = type->low; value <= context.roundsOver(*type).high; ++value) {
      terms.locals.enter(expr.name, Value::data(*type, value));
      SubformulaId copy = elaborate(expr.operands[0]);
      terms.locals.leave();
      if (context.diagnostics.errorCount() != errorsBefore)
        return broken();
      formula.instances[copy] =
          spellName(expr.name.text) + " = " + context.vocabulary.spell(*type, value);
      copies.push_back(copy);
    }
    Kind kind = expr.kind == Expr::Kind::Forall ? Kind::And : Kind::Or;
    return formula.connective(kind, copies, expr.loc);
  }

  /// A name, or a call.
  SubformulaId use(const Expr &expr) {
    bool isCall = expr.kind == Expr::Kind::Call;
    if (isCall && expr.name.text == "next") {
      context.noteUse(expr.name, Use::Kind::BuiltIn);
      if (!context.checkArgumentCount(expr.name, expr.loc, expr.operands.size(), 2))
        return broken();
      return relation(Kind::Next, expr.operands[0], expr.operands[1], expr.loc);
    }
    if (const FormulaLocal *local = terms.locals.find(expr)) {
      terms.locals.reportMisuse(*local, expr.loc, "a formula");
      return broken();
    }
    if (!isCall && terms.locals.isValue(expr.name.text))
      return condition(expr);
    if (isCall && expr.name.text == "sentence" && !context.find(expr.name))
      return usedAt(expr.loc, sentence(expr));

    const Entity *entity = context.lookup(expr.name, "formula", terms.locals.names());
    if (!entity)
      return broken();
    if (!isCall && entity->kind == Entity::Kind::Constant)
      return condition(expr);
    if (entity->decl && entity->decl->as<syntax::Formula>())
      return usedAt(expr.loc, call(*entity->decl, expr));
    if (entity->decl && entity->decl->as<syntax::Let>())
      return usedAt(expr.loc, copyOfObject(expr));
    std::string name = quote(expr.name.text);
    context.diagnostics
        .report(Code::TypeMismatch, expr.name.loc,
                name + " is " + entity->describe(context.vocabulary) + ", not a formula")
        .note(entity->loc, name + " is declared here");
    return broken();
  }

  SubformulaId usedAt(Loc use, SubformulaId body) {
    formula.uses[body] = use;
    return body;
  }

  SubformulaId call(const syntax::Decl &decl, const Expr &expr) {
    if (!context.checkArgumentCount(decl.name, expr.loc, expr.operands.size(),
                                    decl.parameters.size()))
      return broken();
    context.checkDistinct(decl.parameters);
    BodyElaborator callee(context, formula, open);
    bool passed = true;
    for (auto [argument, parameter] : llvm::zip(expr.operands, decl.parameters))
      if (passed || context.survey)
        passed &= terms.pass(argument, parameter, callee.terms);
    if (!passed)
      return broken();
    if (!open.insert(&decl).second)
      return error(Code::Recursion, expr.loc,
                   quote(decl.name.text) + " is defined in terms of itself");
    SubformulaId body = callee.elaborate(decl.as<syntax::Formula>()->body);
    open.erase(&decl);
    return body;
  }

  /// An object that is written in place is made only once, whatever the values around it.
  SubformulaId sentence(const Expr &call) {
    if (!call.operands.empty() && call.operands[0].kind != Expr::Kind::Name)
      return error(Code::Misplaced, call.operands[0].loc,
                   "inside a formula, 'sentence' takes a name: give this one with 'let'");
    return copyOfObject(call);
  }

  SubformulaId copyOfObject(const Expr &expr) {
    std::optional<ObjectId> id = context.object(expr, terms.locals.values());
    if (!id)
      return broken();
    const Object &object = context.module[*id];
    std::string name = quote(expr.name.text);
    if (object.kind != ObjectKind::Formula)
      return error(Code::TypeMismatch, expr.loc,
                   name + " is a " + spell(object.kind) + ", not a formula");
    if (object.derivation)
      return formula.parts.add({.kind = Kind::Reference, .loc = expr.loc, .derived = *id});
    context.spend(expr.loc, object.as<Formula>().parts.size());
    return formula.append(object.as<Formula>());
  }

  Context &context;
  Formula &formula;
  OpenFormulas &open;
  FormulaTerms terms;
};

} // namespace

Object::Body elaborateFormula(Context &context, const Expr &expr, const Scope &scope) {
  Formula formula;
  OpenFormulas open;
  formula.root = BodyElaborator(context, formula, open, scope).elaborate(expr);
  return makeBody(std::move(formula));
}

void checkOpenFormula(Context &context, const syntax::Decl &decl, const Scope &values) {
  if (decl.name.text == "next")
    context.diagnostics.report(Code::Redefinition, decl.name.loc,
                               "'next' is the successor on a process, and cannot be redefined");
  context.checkDistinct(decl.parameters);
  Formula formula;
  OpenFormulas open = {&decl};
  BodyElaborator elaborator(context, formula, open, values);
  for (const syntax::Parameter &parameter : decl.parameters) {
    if (!parameter.type || parameter.type->kind == syntax::TypeExpr::Kind::Class)
      elaborator.assume(parameter);
    else if (values.empty())
      return;
  }
  elaborator.elaborate(decl.as<syntax::Formula>()->body);
}

} // namespace parley::elaborate
