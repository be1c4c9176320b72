#include "frontend/elaborate/pattern/Names.h"

#include "ir/pattern/Pattern.h"
#include "ir/support/Text.h"

namespace parley::elaborate {
namespace {

std::vector<llvm::StringRef> proceduresOfSystems(const Context &context) {
  std::vector<llvm::StringRef> names;
  for (const auto &entry : context.entities)
    if (const syntax::Decl *decl = entry.second.decl; decl && decl->as<syntax::System>())
      for (const syntax::Decl &procedure : decl->as<syntax::System>()->procedures)
        names.push_back(procedure.name.text);
  return names;
}

LetterClass classOfProcedure(Context &context, syntax::Name name) {
  context.noteUse(name, Use::Kind::AnyProcedure);
  return {.loc = name.loc, .items = {ProcedureName{name.text.str(), name.loc}}};
}

std::optional<NamedPart> lookupPattern(Context &context, syntax::Name name) {
  std::optional<ObjectId> id =
      context.object({.kind = syntax::Expr::Kind::Name, .loc = name.loc, .name = name}, {});
  if (!id || context.module[*id].kind == ObjectKind::Pattern)
    return id;
  const Object &object = context.module[*id];
  context.diagnostics
      .report(Code::TypeMismatch, name.loc,
              quote(name.text) + " is a " + spell(object.kind) + ", not a pattern")
      .note(object.loc, "it is declared here");
  return std::nullopt;
}

} // namespace

std::optional<NamedPart> lookupPart(Context &context, syntax::Name name, LetterKind expected) {
  const Entity *entity = context.find(name);
  std::vector<llvm::StringRef> procedures;
  if (!entity || expected == LetterKind::Procedure)
    procedures = proceduresOfSystems(context);
  if (llvm::is_contained(procedures, name.text))
    return classOfProcedure(context, name);

  std::string what = expected == LetterKind::Procedure ? "procedure or pattern"
                     : expected == LetterKind::Event   ? "class or pattern"
                                                       : "symbol or pattern";
  entity = context.lookup(name, what, procedures);
  if (!entity)
    return std::nullopt;
  switch (entity->kind) {
  case Entity::Kind::Symbol:
    return LetterClass{.loc = name.loc, .items = {entity->symbol}};
  case Entity::Kind::Procedure:
    return classOfProcedure(context, name);
  case Entity::Kind::Object:
    return lookupPattern(context, name);
  default:
    context.lookup(name, Entity::Kind::Symbol, what);
    return std::nullopt;
  }
}

bool checkProcedure(Context &context, syntax::Name name) {
  context.noteUse(name, Use::Kind::AnyProcedure);
  std::vector<llvm::StringRef> procedures = proceduresOfSystems(context);
  return llvm::is_contained(procedures, name.text) ||
         (context.lookup(name, "procedure", procedures) &&
          context.lookup(name, Entity::Kind::Procedure, "procedure"));
}

const LetterClass *classNamedBy(const Object &pattern) {
  return pattern.derivation ? nullptr : pattern.as<Pattern>().asClass();
}

size_t weightOf(const LetterClass &letters) {
  size_t weight = 0;
  letters.forEachItem([&](const ClassItem &) { ++weight; });
  return weight;
}

bool KindTracker::admit(LetterKind letters, Loc loc) {
  if (wanted != LetterKind::Any && unify(wanted, letters) != wanted) {
    Diagnostic &error = context.diagnostics.report(
        Code::TypeMismatch, loc, "expected " + spell(wanted) + " here, not " + spell(letters));
    if (letters == LetterKind::Rewrite)
      error.note({}, "'/' belongs in the pattern of a 'step'");
    return false;
  }
  std::optional<LetterKind> joint = unify(seen, letters);
  if (!joint) {
    context.diagnostics
        .report(Code::TypeMismatch, loc, "cannot mix " + spell(letters) + " with " + spell(seen))
        .note(firstSeen, "the " + spell(seen) + " begin here");
    return false;
  }
  if (*joint != seen)
    firstSeen = loc;
  seen = *joint;
  return true;
}

} // namespace parley::elaborate
