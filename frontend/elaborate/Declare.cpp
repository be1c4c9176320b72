#include "frontend/elaborate/Declare.h"

#include "frontend/elaborate/graph/EdgeAllowances.h"
#include "frontend/import/Import.h"
#include "ir/support/Text.h"

namespace parley::elaborate {
namespace {

using syntax::Decl;

/// Nothing for a declaration whose name, if it has one, is not an entity.
std::optional<Entity::Kind> entityKindOf(const Decl &decl) {
  if (decl.name.text.empty() || decl.as<syntax::Signal>() || decl.as<syntax::Import>() ||
      decl.as<syntax::Channels>() || decl.as<syntax::Assert>())
    return std::nullopt;
  if (decl.as<syntax::Broken>())
    return Entity::Kind::Broken;
  if (decl.as<syntax::Const>())
    return Entity::Kind::Constant;
  if (decl.as<syntax::Enum>())
    return Entity::Kind::Enum;
  if (decl.as<syntax::Family>())
    return Entity::Kind::Family;
  if (decl.as<syntax::Symbol>())
    return Entity::Kind::Symbol;
  return decl.as<syntax::Procedure>() ? Entity::Kind::Procedure : Entity::Kind::Object;
}

class Declarer {
public:
  Declarer(Context &context, const Loader &loader)
      : context(context), vocabulary(context.vocabulary), loader(loader) {}

  void run() {
    for (const Unit &unit : loader.units)
      if (unit.kind != Unit::Kind::Library)
        enterNames(unit);
    for (const Unit &unit : loader.units)
      if (unit.kind == Unit::Kind::Library)
        enterNames(unit);
    // Each step needs the one before it for all files, as declarations come in any order.
    forEachDeclaration(&Declarer::resolveInOrder);
    forEachDeclaration(&Declarer::declareSignal);
    forEachDeclaration(&Declarer::declareProcessesOfSystem);
    forEachDeclaration(&Declarer::declareImport);
  }

private:
  void forEachDeclaration(void (Declarer::*step)(const Decl &)) {
    for (const Unit &unit : loader.units)
      for (const Decl &decl : unit.syntax.declarations)
        (this->*step)(decl);
  }

  Entity *enter(syntax::Name name, Entity entity) {
    entity.loc = name.loc;
    auto [slot, isNew] = context.entities.try_emplace(name.text, entity);
    if (isNew)
      return &slot->second;
    if (entity.kind != Entity::Kind::Broken && slot->second.kind != Entity::Kind::Broken)
      context.reportRedefinition(name, slot->second.loc);
    return nullptr;
  }

  void enterNames(const Unit &unit) {
    for (const Decl &decl : unit.syntax.declarations) {
      context.checkDistinct(decl.parameters);
      if (const auto *channels = decl.as<syntax::Channels>())
        setChannels(decl, *channels);
      std::optional<Entity::Kind> kind = entityKindOf(decl);
      if (!kind)
        continue;
      if (unit.kind == Unit::Kind::Library && context.entities.contains(decl.name.text)) {
        context.shadowed[decl.name.text] = {*kind, decl.name.loc, &decl};
        continue;
      }
      Entity *entity = enter(decl.name, {.kind = *kind, .decl = &decl});
      if (entity && *kind == Entity::Kind::Enum)
        entity->enumeration = declareEnum(decl);
      if (entity && *kind == Entity::Kind::Symbol)
        entity->symbol = vocabulary.symbols.add({decl.name.text.str(), decl.name.loc});
    }
    for (const syntax::Allow &allow : unit.syntax.allows)
      declareAllowance(allow);
    allowOnEdges(unit.syntax, context.sources, context.module.allowances);
  }

  void setChannels(const Decl &decl, syntax::Channels channels) {
    ChannelModel model = channels.perMessage ? ChannelModel::PerMessage : ChannelModel::PerPair;
    if (channelsLoc && model != vocabulary.channelModel) {
      context.diagnostics
          .report(Code::Redefinition, decl.loc, "a file and its imports have one kind of channels")
          .note(channelsLoc, "the other kind is chosen here");
      return;
    }
    channelsLoc = decl.loc;
    vocabulary.channelModel = model;
  }

  EnumId declareEnum(const Decl &decl) {
    llvm::ArrayRef<syntax::Name> members = decl.as<syntax::Enum>()->members;
    EnumId id = vocabulary.enums.add({decl.name.text.str(), decl.name.loc});
    Type type = {Type::Kind::Enum, 0, int32_t(members.size()) - 1, id};
    for (auto [index, member] : llvm::enumerate(members)) {
      vocabulary.enums[id].members.push_back(member.text.str());
      enter(member, {.kind = Entity::Kind::Constant, .value = Value::data(type, index)});
    }
    return id;
  }

  void declareAllowance(const syntax::Allow &allow) {
    if (std::optional<Code> code = findCode(allow.code.text))
      context.module.allowances.push_back({*code, allow.range});
    else
      context.diagnostics
          .report(Code::UnknownName, allow.code.loc, "unknown diagnostic " + quote(allow.code.text))
          .suggestWord(allow.code.text, codeNames());
  }

  /// Processes get their ids, and so their columns in diagrams, in the order of the text.
  void resolveInOrder(const Decl &decl) {
    if (decl.as<syntax::Const>() || decl.as<syntax::Family>())
      context.find(decl.name.text);
  }

  std::optional<Type> fieldType(const syntax::Parameter &field) {
    if (!field.type || field.type->length) {
      context.diagnostics.report(Code::TypeMismatch, field.name.loc,
                                 "a field needs a type: 'bool', an enum or a range");
      return std::nullopt;
    }
    std::optional<Type> type = context.type(*field.type, {});
    if (!type || type->size() > 0)
      return type;
    context.diagnostics.report(Code::OutOfRange, field.type->loc,
                               "the range " + vocabulary.spell(*type) + " is empty");
    return std::nullopt;
  }

  void declareSignal(const Decl &decl) {
    const auto *written = decl.as<syntax::Signal>();
    if (!written)
      return;
    Signal signal = {written->isAction ? Signal::Kind::Action : Signal::Kind::Message,
                     decl.name.text.str(), decl.name.loc};
    for (const syntax::Parameter &field : decl.parameters)
      if (std::optional<Type> type = fieldType(field))
        signal.fields.push_back({field.name.text.str(), *type});
    if (SignalId previous = vocabulary.findSignal(signal.kind, signal.name))
      context.reportRedefinition(decl.name, vocabulary.signals[previous].loc);
    else if (signal.fields.size() == decl.parameters.size())
      vocabulary.addSignal(std::move(signal));
    else
      context.brokenSignals.insert(decl.name.text);
  }

  void declareProcessesOfSystem(const Decl &decl) {
    const auto *system = decl.as<syntax::System>();
    if (!system)
      return;
    for (const syntax::System::Process &process : system->processes) {
      if (process.index || context.entities.contains(process.name.text))
        continue;
      FamilyId family = vocabulary.addFamily({process.name.text.str(), process.name.loc});
      enter(process.name, {.kind = Entity::Kind::Family, .family = family});
    }
  }

  void declareImport(const Decl &decl) {
    const Unit *unit = loader.imported.lookup(&decl);
    if (!unit || unit->kind != Unit::Kind::Foreign)
      return;
    if (decl.name.text.empty()) {
      context.diagnostics.report(Code::Misplaced, decl.loc,
                                 "a foreign file needs a name: add 'as' and a name after its path");
      return;
    }
    Entity *entity = enter(decl.name, {.decl = &decl});
    std::optional<ObjectId> object =
        entity ? declareForeign(context, loader, unit->models.front()) : std::nullopt;
    if (!object)
      return;
    entity->kind = Entity::Kind::Object;
    entity->object = *object;
    context.module[*object].name = decl.name.text;
  }

  Context &context;
  Vocabulary &vocabulary;
  const Loader &loader;
  Loc channelsLoc;
};

/// Objects without parameters are checked or shown for their own sake.
bool needsUse(const Decl &decl) {
  std::optional<Entity::Kind> kind = entityKindOf(decl);
  if (kind != Entity::Kind::Object)
    return decl.as<syntax::Signal>() || (kind && kind != Entity::Kind::Broken);
  return !decl.parameters.empty() && (decl.as<syntax::Chart>() || decl.as<syntax::Graph>());
}

} // namespace

void declareAll(Context &context, const Loader &loader) { Declarer(context, loader).run(); }

std::optional<ObjectId> declareForeign(Context &context, const Loader &loader,
                                       const Excerpt &model) {
  size_t known = context.vocabulary.families.size();
  std::optional<ObjectId> object =
      importForeign(model, loader.cache.sources, context.module, context.imported,
                    context.diagnostics, *context.budget);
  for (FamilyId id(known); id.index < context.vocabulary.families.size(); ++id.index) {
    const Family &family = context.vocabulary.families[id];
    context.entities.try_emplace(
        family.name, Entity{.kind = Entity::Kind::Family, .loc = family.loc, .family = id});
  }
  return object;
}

void reportUnused(Context &context, const Loader &loader) {
  const syntax::File &file = loader.units.front().syntax;
  // A file of declarations alone is there to be imported, and a foreign file uses names unseen.
  auto isForeignUnit = [](const Unit &unit) { return unit.kind == Unit::Kind::Foreign; };
  if (context.module.size() == 0 || llvm::any_of(loader.units, isForeignUnit))
    return;
  auto isUsed = [&](syntax::Name name) {
    unsigned mentions = 0;
    for (const Unit &unit : loader.units)
      mentions += unit.syntax.mentions.lookup(name.text);
    return mentions > 1;
  };
  for (const Decl &decl : file.declarations) {
    const auto *enumeration = decl.as<syntax::Enum>();
    if (!needsUse(decl) || isUsed(decl.name) ||
        (enumeration && llvm::any_of(enumeration->members, isUsed)))
      continue;
    context.diagnostics.report(Code::Unused, decl.name.loc,
                               quote(decl.name.text) + " is never used");
  }
}

} // namespace parley::elaborate
