// The part of a survey that checking does not share.

#include "frontend/elaborate/Subjects.h"

#include "frontend/elaborate/logic/Formulas.h"
#include "frontend/elaborate/system/SystemElaborator.h"

namespace parley::elaborate {
namespace {

Value sampleMember(Context &context, Family::Sort sort, Value::Kind kind) {
  FamilyId family = context.vocabulary.addFamily({.sort = sort});
  return {kind, {}, int32_t(context.vocabulary.families[family].first)};
}

Value sampleOf(Context &context, const syntax::TypeExpr &type, const Scope &scope) {
  using Kind = syntax::TypeExpr::Kind;
  if (type.kind == Kind::Process)
    return sampleMember(context, Family::Sort::Process, Value::Kind::Process);
  if (type.kind == Kind::Lock)
    return sampleMember(context, Family::Sort::Lock, Value::Kind::Lock);
  if (type.kind == Kind::Resource)
    return sampleMember(context, Family::Sort::Resource, Value::Kind::Resource);
  // Parameters are often sizes, so 0 would leave ranges empty, and the largest value may be huge.
  constexpr int32_t smallSize = 2;
  Type values = context.type(type, scope).value_or(Type::range(smallSize, smallSize));
  return Value::data(values, std::max(values.low, std::min(values.high, smallSize)));
}

Scope sampleArguments(Context &context, const syntax::Decl &decl) {
  Scope scope;
  for (const auto &[name, type, isSet] : decl.parameters)
    if (type && type->kind != syntax::TypeExpr::Kind::Class)
      scope.push_back({name.text, sampleOf(context, *type, scope), name.loc});
  return scope;
}

void surveyProcedure(Context &context, const syntax::Decl &decl) {
  syntax::System empty;
  SystemElaborator elaborator(context, empty, {});
  elaborator.declareProcedure(decl, /*inside=*/false);
  elaborator.run();
}

void noteValue(Context &context, const syntax::Decl &decl) {
  const Entity *entity = context.find(decl.name);
  if (!entity || entity->decl != &decl)
    return;
  std::map<Loc, std::string> &values = context.survey->values;
  if (entity->kind == Entity::Kind::Constant)
    values[decl.name.loc] = context.spell(entity->value);
  if (entity->kind == Entity::Kind::Family && context.vocabulary.families[entity->family].indexed)
    values[decl.name.loc] = std::to_string(context.vocabulary.families[entity->family].size);
}

} // namespace

void surveyDeclaration(Context &context, const syntax::Decl &decl) {
  context.renewAllowance();
  if (decl.as<syntax::System>()) {
    SystemElaborator(context, *decl.as<syntax::System>(), sampleArguments(context, decl)).run();
  } else if (decl.as<syntax::Procedure>()) {
    surveyProcedure(context, decl);
  } else if (decl.as<syntax::Formula>()) {
    checkOpenFormula(context, decl, sampleArguments(context, decl));
  } else if (decl.as<syntax::NamedPattern>() || decl.as<syntax::Automaton>()) {
    elaboratePattern(context, decl);
  } else if (decl.as<syntax::Network>()) {
    elaborateNetwork(context, decl);
  } else if (const auto *let = decl.as<syntax::Let>()) {
    context.object(let->value, {});
  } else if (const auto *assertion = decl.as<syntax::Assert>()) {
    context.application(assertion->check, /*isCheck=*/true, {});
    if (assertion->within)
      context.integer(*assertion->within, {});
  } else {
    noteValue(context, decl);
  }
}

} // namespace parley::elaborate
