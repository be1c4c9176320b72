#include "frontend/elaborate/logic/Terms.h"

#include "ir/pattern/Pattern.h"
#include "ir/support/Text.h"

namespace parley::elaborate {

using syntax::Expr;
using syntax::TypeExpr;

std::optional<FormulaLocal> FormulaTerms::event(const Expr &expr) {
  const FormulaLocal *local = locals.find(expr);
  if (local && local->kind == FormulaLocal::Kind::Event)
    return *local;
  reportWanted(expr, "an event");
  return std::nullopt;
}

std::optional<FormulaLocal> FormulaTerms::eventClass(const Expr &expr) {
  const FormulaLocal *local = locals.find(expr);
  if (local && local->kind == FormulaLocal::Kind::Class)
    return *local;

  std::optional<LetterClass> letters;
  if (expr.kind != Expr::Kind::Class)
    letters = namedClass(expr);
  else if (locals.checkOnlyValues(*expr.eventClass))
    letters = elaborateClass(context, *expr.eventClass, locals.values(), LetterKind::Event,
                             locals.classesIn(*expr.eventClass, formula));
  if (!letters)
    return std::nullopt;
  return FormulaLocal{FormulaLocal::Kind::Class, {}, formula.classes.add(std::move(*letters))};
}

std::optional<LetterClass> FormulaTerms::namedClass(const Expr &expr) {
  bool isGlobal =
      expr.kind == Expr::Kind::Name && !locals.find(expr) && !locals.isValue(expr.name.text);
  const Entity *entity = isGlobal ? context.find(expr.name) : nullptr;
  bool mayBePattern = entity && entity->decl &&
                      (entity->decl->as<syntax::NamedPattern>() || entity->decl->as<syntax::Let>());
  if (!mayBePattern) {
    reportWanted(expr, "a class");
    return std::nullopt;
  }
  std::optional<ObjectId> id = context.object(expr, {});
  if (!id)
    return std::nullopt;
  const auto *pattern = std::get_if<std::shared_ptr<const Pattern>>(&context.module[*id].body);
  const LetterClass *letters = pattern ? (*pattern)->asClass() : nullptr;
  if (letters && unify(letters->kind(), LetterKind::Event))
    return *letters;
  context.diagnostics
      .report(Code::TypeMismatch, expr.loc, quote(expr.name.text) + " is not one class of events")
      .note(entity->loc, "it is declared here");
  return std::nullopt;
}

std::optional<FormulaLocal> FormulaTerms::collection(const Expr &expr) {
  const FormulaLocal *local = locals.find(expr);
  if (!local)
    return eventClass(expr);
  if (local->kind != FormulaLocal::Kind::Event)
    return *local;
  reportWanted(expr, "a set or a class");
  return std::nullopt;
}

bool FormulaTerms::isCollection(const TypeExpr &domain) {
  if (domain.kind != TypeExpr::Kind::Named || domain.length)
    return false;
  if (locals.find(domain.name.text))
    return true;
  const Entity *entity = context.find(domain.name);
  return !entity || entity->kind == Entity::Kind::Object;
}

bool FormulaTerms::pass(const Expr &argument, const syntax::Parameter &parameter,
                        FormulaTerms &callee) {
  if (parameter.type && parameter.type->kind != TypeExpr::Kind::Class) {
    std::optional<Value> given = value(argument, *parameter.type, callee.locals.values());
    if (given)
      callee.locals.enter(parameter.name, *given);
    return given.has_value();
  }
  std::optional<FormulaLocal> local = parameter.type    ? eventClass(argument)
                                      : parameter.isSet ? collection(argument)
                                                        : event(argument);
  if (local) {
    local->name = parameter.name;
    callee.locals.enter(*local);
  }
  return local.has_value();
}

std::optional<Value> FormulaTerms::value(const Expr &argument, const TypeExpr &type,
                                         const Scope &calleeValues) {
  if (!locals.checkOnlyValues(argument))
    return std::nullopt;
  if (type.kind == TypeExpr::Kind::Process) {
    std::optional<ProcessId> process = context.process(argument, locals.values());
    if (!process)
      return std::nullopt;
    return Value{Value::Kind::Process, {}, int32_t(process->index)};
  }
  if (type.kind == TypeExpr::Kind::Lock || type.kind == TypeExpr::Kind::Resource || type.length) {
    context.diagnostics.report(Code::TypeMismatch, type.loc,
                               "a formula takes only events, sets, classes, processes and values");
    return std::nullopt;
  }
  std::optional<Type> resolved = context.type(type, calleeValues);
  std::optional<int32_t> number =
      resolved ? context.evaluateAs(*resolved, argument, locals.values()) : std::nullopt;
  if (!number)
    return std::nullopt;
  return Value::data(*resolved, *number);
}

void FormulaTerms::reportWanted(const Expr &expr, llvm::StringRef wanted) {
  if (const FormulaLocal *local = locals.find(expr))
    return locals.reportMisuse(*local, expr.loc, wanted);
  if (expr.kind != Expr::Kind::Name) {
    llvm::StringRef hint = wanted == "an event" ? ", named by a quantifier or a parameter"
                                                : ", such as '[Client sends Request]'";
    context.diagnostics.report(Code::TypeMismatch, expr.loc, "expected " + wanted + hint);
    return;
  }
  std::string name = quote(expr.name.text);
  if (const Binding *bound = findIn(locals.values(), expr.name.text)) {
    context.diagnostics.report(Code::TypeMismatch, expr.loc,
                               name + " is " + context.describe(bound->value) + ", not " + wanted);
    return;
  }
  llvm::StringRef what = wanted == "an event" ? "event" : "set, class or type";
  if (const Entity *entity = context.lookup(expr.name, what, locals.names()))
    context.diagnostics
        .report(Code::TypeMismatch, expr.loc,
                name + " is " + entity->describe(context.vocabulary) + ", not " + wanted)
        .note(entity->loc, name + " is declared here");
}

} // namespace parley::elaborate
