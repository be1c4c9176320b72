// Turns the expressions that name objects into objects, each once.

#include "frontend/elaborate/Subjects.h"

#include "frontend/elaborate/Limits.h"
#include "ir/checks/Operation.h"
#include "ir/model/Verify.h"
#include "ir/support/Text.h"

#include "llvm/Support/SaveAndRestore.h"

namespace parley::elaborate {
namespace {

using syntax::Expr;

ObjectKind kindOf(const syntax::Decl &decl) {
  if (decl.as<syntax::Chart>() || decl.as<syntax::Graph>())
    return ObjectKind::Graph;
  if (decl.as<syntax::System>())
    return ObjectKind::System;
  if (decl.as<syntax::Formula>())
    return ObjectKind::Formula;
  return decl.as<syntax::Network>() ? ObjectKind::Network : ObjectKind::Pattern;
}

bool isOperation(llvm::StringRef name) {
  return llvm::any_of(allOperations(), [&](const Operation &row) { return row.name == name; });
}

std::string describeLimitOnAll(size_t limit, const std::string &unit) {
  return "unrolling this passes the limit of " + std::to_string(limit) + " " + unit +
         " for all objects together";
}

} // namespace

std::optional<ObjectId> Context::object(const Expr &expr, const Scope &scope) {
  if (isExhausted) {
    diagnostics.noteFollowOnError();
    return std::nullopt;
  }
  if (expr.kind == Expr::Kind::Class || expr.kind == Expr::Kind::Pattern)
    return inPlace(expr, ObjectKind::Pattern, scope);
  if (expr.kind == Expr::Kind::Integer || expr.kind == Expr::Kind::Index) {
    diagnostics.report(Code::TypeMismatch, expr.loc,
                       "expected a chart, graph, system, formula, pattern or network");
    return std::nullopt;
  }
  if (expr.kind != Expr::Kind::Name && expr.kind != Expr::Kind::Call)
    return inPlace(expr, ObjectKind::Formula, scope);

  // A user's own `product(n)` wins over ours; a name that takes no arguments does not.
  const Entity *declared = find(expr.name);
  bool takesArguments = declared && declared->decl && !declared->decl->parameters.empty();
  if (expr.kind == Expr::Kind::Call && !takesArguments &&
      (!declared || isOperation(expr.name.text)))
    return derive(expr, scope);
  if (declared && declared->kind == Entity::Kind::Symbol)
    return inPlace(expr, ObjectKind::Pattern, scope);
  Entity *entity = lookup(expr.name, Entity::Kind::Object, "model");
  return entity ? instantiate(*entity, expr, scope) : std::nullopt;
}

std::optional<ObjectId> Context::inPlace(const Expr &expr, ObjectKind kind, const Scope &scope) {
  return makeObject({kind, toName(sources.text(expr.loc)), expr.loc}, [&] {
    return kind == ObjectKind::Formula ? elaborateFormula(*this, expr, scope)
                                       : elaboratePattern(*this, expr, scope);
  });
}

std::optional<ObjectId> Context::instantiate(Entity &entity, const Expr &use, const Scope &scope) {
  if (entity.object) {
    bool fits = checkArgumentCount(use.name, use.loc, use.operands.size(), 0);
    return fits ? std::optional(entity.object) : std::nullopt;
  }
  const syntax::Decl &decl = *entity.decl;
  if (decl.as<syntax::Formula>() && !decl.parameters.empty())
    return inPlace(use, ObjectKind::Formula, scope);
  std::optional<Scope> arguments = bind(decl, use, scope);
  if (!arguments)
    return std::nullopt;
  if (entity.progress == Entity::Progress::Resolving) {
    diagnostics
        .report(Code::Recursion, use.loc, quote(decl.name.text) + " is defined in terms of itself")
        .note(entity.loc, "it is declared here");
    return std::nullopt;
  }

  llvm::SaveAndRestore open(entity.progress, Entity::Progress::Resolving);
  std::optional<ObjectId> id;
  if (const auto *let = decl.as<syntax::Let>()) {
    size_t known = module.size();
    Nested nested(*this, use.loc);
    id = object(let->value, {});
    if (id && id->index >= known && module[*id].derivation) {
      module[*id].name = decl.name.text;
      module[*id].loc = decl.name.loc;
    }
  } else {
    id = makeObject({kindOf(decl), spell(decl.name.text, *arguments), decl.name.loc},
                    [&] { return elaborateBody(decl, use, *arguments); });
  }
  if (id && arguments->empty())
    entity.object = *id;
  return id;
}

Object::Body Context::elaborateBody(const syntax::Decl &decl, const Expr &use, const Scope &scope) {
  // A survey reads each of these once, whatever the arguments, and has no use for the result.
  if (survey && (kindOf(decl) == ObjectKind::Graph || kindOf(decl) == ObjectKind::System))
    return {};
  switch (kindOf(decl)) {
  case ObjectKind::Graph:
    return elaborateGraph(*this, decl, scope);
  case ObjectKind::System:
    return elaborateSystem(*this, decl, scope);
  case ObjectKind::Formula:
    return elaborateFormula(*this, use, scope);
  case ObjectKind::Network:
    return elaborateNetwork(*this, decl);
  default:
    return elaboratePattern(*this, decl);
  }
}

std::optional<ObjectId> Context::makeObject(Object object,
                                            llvm::function_ref<Object::Body()> elaborate) {
  auto [known, isNew] = instances.try_emplace({object.loc.begin, object.name});
  if (!isNew) {
    if (known->second)
      return known->second;
    diagnostics.noteFollowOnError();
    return std::nullopt;
  }
  size_t errorsBefore = diagnostics.errorCount();
  try {
    llvm::SaveAndRestore<uint64_t> ownAllowance(spent, 0);
    Nested nested(*this, object.loc);
    object.body = elaborate();
  } catch (const LimitPassed &) {
    return std::nullopt;
  }
  if (diagnostics.errorCount() > errorsBefore || object.body.index() == 0)
    return std::nullopt;
  verify(object, vocabulary);
  return known->second = module.add(std::move(object));
}

std::optional<ObjectId> Context::derive(const Expr &call, const Scope &scope) {
  std::optional<Application> derivation = application(call, /*isCheck=*/false, scope);
  if (!derivation)
    return std::nullopt;
  size_t height = 1;
  for (const Argument &argument : derivation->arguments)
    if (const auto *inner = std::get_if<ObjectId>(&argument))
      height = std::max(height, heights.lookup(*inner) + 1);
  if (height > limits::nesting)
    exhaust(call.loc, "derived objects are nested past the limit of " +
                          llvm::Twine(limits::nesting) + " levels");
  auto [known, isNew] = derived.try_emplace({derivation->operation, derivation->arguments});
  if (isNew)
    known->second = module.add({.kind = *derivation->operation->result,
                                .name = toName(sources.text(call.loc)),
                                .loc = call.loc,
                                .derivation = derivation});
  heights[known->second] = height;
  return known->second;
}

void Context::spendOnReference(Loc loc, uint64_t amount) {
  budget->check();
  spent += amount;
  if (spent > limits::unrolling) {
    diagnostics.report(Code::Limit, loc,
                       "unrolling this passes the limit of " + llvm::Twine(limits::unrolling) +
                           " statements");
    throw LimitPassed();
  }
}

void Context::spend(Loc loc, uint64_t amount) {
  spendOnReference(loc, amount);
  spentInAll += amount;
  if (spentInAll > limits::unrollingInAll || isExhausted)
    exhaust(loc, describeLimitOnAll(limits::unrollingInAll, "statements"));
}

void Context::spendOperands(Loc loc, uint64_t amount) {
  budget->check();
  operandsSpent += amount;
  if (operandsSpent > limits::operands)
    exhaust(loc, describeLimitOnAll(limits::operands, "operands"));
}

void Context::exhaust(Loc loc, const llvm::Twine &message) {
  if (std::exchange(isExhausted, true))
    diagnostics.noteFollowOnError();
  else
    diagnostics.report(Code::Limit, loc, message);
  throw LimitPassed();
}

Context::Nested::Nested(Context &context, Loc loc) : context(context) {
  if (context.depth == limits::inliningDepth) {
    context.diagnostics.report(Code::Limit, loc,
                               "references and blocks are nested past the limit of " +
                                   llvm::Twine(limits::inliningDepth) + " levels");
    throw LimitPassed();
  }
  ++context.depth;
}

} // namespace parley::elaborate
