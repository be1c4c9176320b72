#include "frontend/elaborate/Compilation.h"

#include "frontend/elaborate/Declare.h"
#include "frontend/elaborate/Subjects.h"
#include "frontend/elaborate/graph/References.h"
#include "frontend/elaborate/logic/Formulas.h"
#include "frontend/syntax/Parse.h"
#include "ir/checks/Operation.h"
#include "ir/source/Files.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace parley {

using namespace elaborate;
using syntax::Decl;

namespace {

constexpr llvm::StringLiteral commandLine = "<command line>";

/// Runs work that may pass a limit, which has then been reported.
template <typename Work>
auto withinLimits(Work work) -> decltype(work()) {
  try {
    return work();
  } catch (const LimitPassed &) {
    return decltype(work())();
  }
}

void collectConstants(const Loader &loader, llvm::StringSet<> &constants) {
  for (const Unit &unit : loader.units)
    for (const Decl &decl : unit.syntax.declarations)
      if (decl.as<syntax::Const>() || decl.as<syntax::Broken>())
        constants.insert(decl.name.text);
}

} // namespace

struct Compilation::State {
  State(Compilation &owner, bool isContinuation)
      : isContinuation(isContinuation), loader(*owner.files, owner.diagnostics),
        context(owner.sources, owner.module, owner.diagnostics) {}

  bool isContinuation;
  Loader loader;
  Context context;
  References references{context};

  void elaborate() {
    if (loader.units.empty() || loader.isIncomplete)
      return;
    const Unit &file = loader.units.front();
    declareAll(context, loader);
    // An editor has one set of options for all its files.
    if (!loader.findBuffer)
      checkOverrides();
    if (file.kind == Unit::Kind::Foreign) {
      elaborateForeign(file);
      return;
    }
    nameMainObjects();
    for (const Decl &decl : file.syntax.declarations)
      withinLimits([&] { elaborateDeclaration(decl); });
    if (context.diagnostics.errorCount() == 0)
      reportUnused(context, loader);
  }

  void survey() {
    declareAll(context, loader);
    if (loader.units.empty() || loader.units.front().kind == Unit::Kind::Foreign)
      return;
    nameMainObjects();
    for (const Unit &unit : loader.units)
      for (const Decl &decl : unit.syntax.declarations)
        withinLimits([&] { surveyDeclaration(context, decl); });
  }

  /// The first compilation of a file with several models checks for them all.
  void checkOverrides() {
    if (isContinuation)
      return;
    llvm::StringSet<> constants;
    collectConstants(loader, constants);
    auto isConstant = [&](llvm::StringRef name) { return constants.contains(name); };
    for (const std::string &path : loader.otherModels) {
      if (llvm::all_of(context.overrides.keys(), isConstant))
        return;
      Diagnostics reportedLater;
      Loader other(loader.cache, reportedLater);
      other.budget = loader.budget;
      other.loadFile(path);
      collectConstants(other, constants);
    }
    auto names = llvm::to_vector(constants.keys());
    llvm::sort(names);
    for (llvm::StringRef name : context.overrides.keys())
      if (!isConstant(name))
        context.diagnostics.report(Code::Usage, {},
                                   "-D names " + quote(name) + ", but " +
                                       quote(loader.units.front().source->name) +
                                       " has no such constant" + didYouMean(name, names));
  }

  void elaborateForeign(const Unit &file) {
    if (file.models.empty())
      context.diagnostics.report(Code::Vacuous, file.source->loc(0, 0),
                                 "this file has no sequence diagram and no Parley block");
    for (const Excerpt &model : file.models)
      if (std::optional<ObjectId> id = declareForeign(context, loader, model))
        context.module.roots.push_back(*id);
    // Processes have the first claim on a name.
    for (ObjectId id : context.module.roots) {
      Entity entity = {.kind = Entity::Kind::Object, .loc = context.module[id].loc, .object = id};
      if (id == context.module.roots.front())
        context.entities.insert_or_assign("main", entity);
      context.entities.try_emplace(context.module[id].name, entity);
    }
  }

  bool isObject(const Decl &decl) {
    auto found = context.entities.find(decl.name.text);
    return found != context.entities.end() && found->second.decl == &decl &&
           found->second.kind == Entity::Kind::Object && decl.parameters.empty();
  }

  const Decl *mainOf(const Unit &unit) {
    const Decl *fallback = nullptr;
    for (const Decl &decl : unit.syntax.declarations) {
      if (!isObject(decl) || references.leadTo(decl))
        continue;
      if (decl.as<syntax::Chart>() || decl.as<syntax::Graph>())
        return &decl;
      bool outranks = decl.as<syntax::System>() && !(fallback && fallback->as<syntax::System>());
      if (outranks || (!fallback && decl.as<syntax::Import>()))
        fallback = &decl;
    }
    return fallback;
  }

  void nameMainObjects() {
    // Imported files first: a file's charts may use the names that its imports give.
    for (const Unit &unit : llvm::reverse(loader.units)) {
      for (const Decl &decl : unit.syntax.declarations)
        nameImportedMain(decl);
      references.add(unit.syntax);
    }
    references.reportCycles();
    if (const Decl *main = mainOf(loader.units.front()))
      context.aliases["main"] = main->name;
  }

  /// `import "x.parley" as X` also gives the file's main object a name.
  void nameImportedMain(const Decl &decl) {
    const Unit *unit = loader.imported.lookup(&decl);
    if (!unit || unit->kind == Unit::Kind::Foreign || decl.name.text.empty())
      return;
    const Decl *main = mainOf(*unit);
    if (main)
      context.noteUse(decl.name, main->name.loc);
    if (!main)
      context.diagnostics.report(Code::UnknownName, decl.name.loc,
                                 "the imported file has no graph or system to give this name to");
    else if (main->name.text != decl.name.text && context.find(decl.name))
      context.diagnostics.report(Code::Redefinition, decl.name.loc,
                                 quote(decl.name.text) + " is already declared");
    else
      context.aliases[decl.name.text] = main->name;
  }

  std::optional<ObjectId> objectNamed(syntax::Name name) {
    return context.object({.kind = syntax::Expr::Kind::Name, .loc = name.loc, .name = name}, {});
  }

  void elaborateDeclaration(const Decl &decl) {
    if (const auto *written = decl.as<syntax::Assert>()) {
      if (std::optional<Assertion> made = assertion(*written))
        context.module.assertions.push_back(std::move(*made));
      return;
    }
    if (decl.as<syntax::Formula>() && !decl.parameters.empty())
      checkOpenFormula(context, decl);
    if (!isObject(decl) || references.leadTo(decl) || decl.as<syntax::Import>())
      return;
    std::optional<ObjectId> id = objectNamed(decl.name);
    if (id && !decl.as<syntax::Let>())
      context.module.roots.push_back(*id);
  }

  std::optional<Assertion> assertion(const syntax::Assert &written) {
    std::optional<Application> check = context.application(written.check, /*isCheck=*/true, {});
    if (!check)
      return std::nullopt;
    Assertion made = {*check, written.negated, {}, written.claim, textOf(written.claim)};
    if (!written.within)
      return made;
    if (!check->operation->allowsWithin()) {
      context.diagnostics.report(Code::Misplaced, written.within->loc,
                                 "'within' does not apply to " + check->operation->usage());
      return std::nullopt;
    }
    made.within = context.integer(*written.within, {});
    if (made.within && *made.within < 1)
      context.diagnostics.report(Code::OutOfRange, written.within->loc,
                                 "'within' needs room for at least 1 message");
    return made.within > 0 ? std::optional(made) : std::nullopt;
  }

  std::string textOf(Loc loc) const { return toOneLine(context.sources.text(loc)); }
};

Compilation::Compilation(const Compilation *earlier)
    : files(earlier ? earlier->files : std::make_shared<FileCache>()), sources(files->sources),
      state(std::make_unique<State>(*this, /*isContinuation=*/earlier != nullptr)) {}

Compilation::~Compilation() = default;

void Compilation::poll(const Budget &budget) {
  state->loader.budget = &budget;
  state->context.budget = &budget;
}

void Compilation::define(llvm::StringRef definition) {
  auto [name, text] = definition.split('=');
  if (name.trim().empty() || text.trim().empty()) {
    diagnostics.report(Code::Usage, {},
                       "-D needs a name and a value, as in -D N=3, not " + quote(definition));
    return;
  }
  if (const SourceFile *source = addSource(commandLine, text, sources, diagnostics))
    if (std::optional<syntax::Expr> value = syntax::parseValue(*source, diagnostics))
      state->context.overrides[name.trim().trim('`')] = std::move(*value);
}

void Compilation::loadFile(llvm::StringRef path) {
  state->loader.loadFile(path);
  withinLimits([&] { state->elaborate(); });
}

void Compilation::loadText(llvm::StringRef name, llvm::StringRef text) {
  state->loader.loadText(name, text);
  withinLimits([&] { state->elaborate(); });
}

Survey Compilation::survey(llvm::StringRef path) {
  Survey survey;
  llvm::SaveAndRestore surveying(state->context.survey, &survey);
  state->loader.keepsDamaged = true;
  state->loader.loadFile(path);
  withinLimits([&] { state->survey(); });
  return survey;
}

llvm::ArrayRef<std::string> Compilation::otherModels() const { return state->loader.otherModels; }

bool Compilation::isContinuation() const { return state->isContinuation; }

Loader &Compilation::loader() { return state->loader; }

std::optional<ObjectId> Compilation::object(llvm::StringRef expression) {
  const SourceFile *source = addSource(commandLine, expression, sources, diagnostics);
  auto parsed = source ? syntax::parseExpression(*source, diagnostics) : std::nullopt;
  return parsed ? withinLimits([&] { return state->context.object(*parsed, {}); }) : std::nullopt;
}

std::optional<Assertion> Compilation::assertion(llvm::StringRef claim) {
  const SourceFile *source = addSource(commandLine, claim, sources, diagnostics);
  auto parsed = source ? syntax::parseClaim(*source, diagnostics) : std::nullopt;
  return parsed ? withinLimits([&] { return state->assertion(*parsed); }) : std::nullopt;
}

std::optional<ObjectId> Compilation::mainObject() {
  const Entity *main = state->context.find(llvm::StringRef("main"));
  return main && main->kind == Entity::Kind::Object ? object("main") : std::nullopt;
}

std::vector<ObjectId> Compilation::declaredObjects() {
  if (state->loader.units.empty() || state->loader.units.front().kind == Unit::Kind::Foreign)
    return module.roots;
  std::vector<ObjectId> objects;
  for (const Decl &decl : state->loader.units.front().syntax.declarations)
    if (state->isObject(decl) && !state->references.leadTo(decl))
      if (std::optional<ObjectId> id = withinLimits([&] { return state->objectNamed(decl.name); }))
        objects.push_back(*id);
  return objects;
}

} // namespace parley
