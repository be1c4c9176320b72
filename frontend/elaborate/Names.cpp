// Looks names up, and resolves constants and families when they are first needed.

#include "frontend/elaborate/Context.h"

#include "ir/support/Limits.h"
#include "ir/support/Text.h"

#include "llvm/ADT/ScopeExit.h"

namespace parley::elaborate {
namespace {

std::string describeObject(const syntax::Decl *decl) {
  if (!decl || decl->as<syntax::Import>())
    return "an imported model";
  if (decl->as<syntax::Chart>())
    return "a chart";
  if (decl->as<syntax::Graph>())
    return "a graph";
  if (decl->as<syntax::System>())
    return "a system";
  if (decl->as<syntax::Formula>())
    return "a formula";
  if (decl->as<syntax::Network>())
    return "a network";
  return decl->as<syntax::Let>() ? "a derived object" : "a pattern";
}

Family familyOf(const syntax::Decl &decl) {
  using Kind = syntax::Family::Kind;
  Kind kind = decl.as<syntax::Family>()->kind;
  Family family = {decl.name.text.str(), decl.name.loc, Family::Sort::Lock};
  if (kind == Kind::Process)
    family.sort = Family::Sort::Process;
  else if (kind == Kind::Resource)
    family.sort = Family::Sort::Resource;
  else if (kind == Kind::ReentrantLock)
    family.lockKind = Family::LockKind::Reentrant;
  else if (kind == Kind::ReadWriteLock)
    family.lockKind = Family::LockKind::ReadWrite;
  return family;
}

} // namespace

std::string Entity::describe(const Vocabulary &vocabulary) const {
  static constexpr const char *members[] = {"a process", "a lock", "a resource"};
  static constexpr const char *families[] = {"a family of processes", "a family of locks",
                                             "a family of resources"};
  switch (kind) {
  case Kind::Constant:
    return decl ? "a constant" : describeType(value.type, vocabulary);
  case Kind::Enum:
    return "an enum";
  case Kind::Family: {
    const Family &declared = vocabulary.families[family];
    return (declared.indexed ? families : members)[size_t(declared.sort)];
  }
  case Kind::Symbol:
    return "a symbol";
  case Kind::Procedure:
    return "a procedure";
  default:
    return describeObject(decl);
  }
}

Entity *Context::find(llvm::StringRef name) {
  auto found = entities.find(name);
  if (found == entities.end()) {
    auto alias = aliases.find(name);
    return alias == aliases.end() ? nullptr : find(alias->second.text);
  }
  resolve(found->second);
  return &found->second;
}

Entity *Context::find(syntax::Name name) {
  auto hidden = shadowed.find(name.text);
  bool insideLibrary = hidden != shadowed.end() && name.loc &&
                       &sources.fileOf(name.loc) == &sources.fileOf(hidden->second.loc);
  return insideLibrary ? &hidden->second : find(name.text);
}

void Context::resolve(Entity &entity) {
  bool isLazy = entity.kind == Entity::Kind::Constant || entity.kind == Entity::Kind::Family;
  if (!isLazy || !entity.decl || entity.progress == Entity::Progress::Resolved)
    return;
  if (entity.progress == Entity::Progress::Resolving) {
    diagnostics.report(Code::Recursion, entity.loc,
                       quote(entity.decl->name.text) + " is defined in terms of itself");
    entity.kind = Entity::Kind::Broken;
    return;
  }
  entity.progress = Entity::Progress::Resolving;
  bool resolved = false;
  llvm::scope_exit finish([&] {
    entity.progress = Entity::Progress::Resolved;
    if (!resolved)
      entity.kind = Entity::Kind::Broken;
  });
  resolved = entity.kind == Entity::Kind::Family ? resolveFamily(entity) : resolveConstant(entity);
}

bool Context::resolveConstant(Entity &entity) {
  auto replaced = overrides.find(entity.decl->name.text);
  const syntax::Expr &written = entity.decl->as<syntax::Const>()->value;
  std::optional<Value> value =
      evaluate(replaced == overrides.end() ? written : replaced->second, {});
  entity.value = value.value_or(Value());
  return value.has_value();
}

bool Context::resolveFamily(Entity &entity) {
  Family family = familyOf(*entity.decl);
  if (const auto &written = entity.decl->as<syntax::Family>()->size) {
    std::optional<int32_t> size = integer(*written, {});
    if (!size)
      return false;
    if (*size < 1) {
      diagnostics.report(Code::OutOfRange, written->loc,
                         "a family needs at least one member, but this is " + llvm::Twine(*size));
      return false;
    }
    size_t declared =
        vocabulary.processes.size() + vocabulary.locks.size() + vocabulary.resources.size();
    if (declared + *size > limits::familySize) {
      diagnostics.report(Code::Limit, written->loc,
                         "families may have " + llvm::Twine(limits::familySize) +
                             " members in all, and this one has " + llvm::Twine(*size));
      isExhausted = true;
      return false;
    }
    family.indexed = true;
    family.size = *size;
  }
  entity.family = vocabulary.addFamily(std::move(family));
  return true;
}

Diagnostic &Context::reportUnknown(syntax::Name name, llvm::StringRef what,
                                   llvm::ArrayRef<llvm::StringRef> candidates) {
  Diagnostic &error =
      diagnostics.report(Code::UnknownName, name.loc, "unknown " + what + " " + quote(name.text));
  error.missingKind = what.split(' ').first;
  return error.suggestName(name.text, candidates);
}

Entity *Context::lookup(syntax::Name name, llvm::StringRef what,
                        llvm::ArrayRef<llvm::StringRef> locals) {
  budget->check();
  if (Entity *entity = find(name)) {
    noteUse(name, entity->loc);
    if (entity->kind != Entity::Kind::Broken)
      return entity;
    diagnostics.noteFollowOnError();
    return nullptr;
  }
  std::vector<llvm::StringRef> candidates = locals;
  if (wantsSuggestions())
    llvm::append_range(candidates, entities.keys());
  Diagnostic &error = reportUnknown(name, what, candidates);
  if (SignalId message = vocabulary.findSignal(Signal::Kind::Message, name.text))
    error.note(vocabulary.signals[message].loc, quote(name.text) + " is a message");
  return nullptr;
}

Entity *Context::lookup(syntax::Name name, Entity::Kind kind, llvm::StringRef what) {
  Entity *entity = lookup(name, what);
  if (!entity || entity->kind == kind)
    return entity;
  std::string article = llvm::StringRef("aeiou").contains(what.front()) ? "an " : "a ";
  diagnostics
      .report(Code::TypeMismatch, name.loc,
              quote(name.text) + " is " + entity->describe(vocabulary) + ", not " + article + what)
      .note(entity->loc, "it is declared here");
  return nullptr;
}

std::optional<SignalId> Context::signal(Signal::Kind kind, syntax::Name name) {
  budget->check();
  if (SignalId found = vocabulary.findSignal(kind, name.text)) {
    noteUse(name, vocabulary.signals[found].loc);
    return found;
  }
  const Entity *entity = find(name.text);
  if (brokenSignals.contains(name.text) || (entity && entity->kind == Entity::Kind::Broken)) {
    diagnostics.noteFollowOnError();
    return std::nullopt;
  }
  bool isMessage = kind == Signal::Kind::Message;
  if (SignalId other = vocabulary.findSignal(
          isMessage ? Signal::Kind::Action : Signal::Kind::Message, name.text)) {
    const char *mismatch =
        isMessage ? " is an action, not a message" : " is a message, not an action";
    diagnostics.report(Code::TypeMismatch, name.loc, quote(name.text) + mismatch)
        .note(vocabulary.signals[other].loc, "it is declared here");
    return std::nullopt;
  }
  std::vector<llvm::StringRef> candidates;
  if (wantsSuggestions())
    for (const Signal &declared : vocabulary.signals)
      if (declared.kind == kind)
        candidates.push_back(declared.name);
  reportUnknown(name, isMessage ? "message" : "action", candidates);
  return std::nullopt;
}

bool Context::checkArgumentCount(syntax::Name callee, Loc use, size_t given, size_t expected) {
  if (given == expected)
    return true;
  std::string takes = expected ? countOf(expected, "argument") : "no arguments";
  diagnostics.report(Code::Arguments, use,
                     quote(callee.text) + " takes " + takes + ", but is given " +
                         (given ? std::to_string(given) : "none"));
  return false;
}

void Context::reportRedefinition(syntax::Name name, Loc previous) {
  diagnostics.report(Code::Redefinition, name.loc, quote(name.text) + " is already declared")
      .note(previous, "the other declaration is here");
}

void Context::checkDistinct(llvm::ArrayRef<syntax::Parameter> parameters) {
  llvm::StringMap<Loc> seen;
  for (const syntax::Parameter &parameter : parameters) {
    auto [first, isNew] = seen.try_emplace(parameter.name.text, parameter.name.loc);
    if (!isNew)
      reportRedefinition(parameter.name, first->second);
  }
}

} // namespace parley::elaborate
