#include "frontend/lsp/index/Index.h"

#include "ir/support/Text.h"

#include "llvm/ADT/IntEqClasses.h"

namespace parley::lsp {

using elaborate::Use;

Index::Index(const Files &files, const std::string &path)
    : path(path), places(compilation.sources, files) {
  files.lendTo(compilation);
  elaborate::Survey survey = compilation.survey(path);
  values = std::move(survey.values);
  diagnostics = compilation.diagnostics.take();
  for (const elaborate::Unit &unit : units())
    symbols.add(unit.syntax);
  addForeignSymbols();
  addOccurrences(std::move(survey.uses));
  findGroups();
}

/// What a foreign file brings is known only to the vocabulary.
void Index::addForeignSymbols() {
  auto add = [&](Sort sort, llvm::StringRef name, Loc loc) {
    auto holdsIt = [&](const elaborate::Unit &unit) {
      return unit.kind == elaborate::Unit::Kind::Foreign && unit.source == &sources().fileOf(loc);
    };
    if (loc && llvm::any_of(units(), holdsIt))
      symbols.all.push_back({sort, {name, loc}});
  };
  const Vocabulary &vocabulary = compilation.module.vocabulary;
  for (const Family &family : vocabulary.families)
    add(Sort::Process, family.name, family.loc);
  for (const Signal &signal : vocabulary.signals)
    add(signal.kind == Signal::Kind::Action ? Sort::Action : Sort::Message, signal.name,
        signal.loc);
}

void Index::addOccurrences(std::set<Use> uses) {
  std::multimap<Loc, const Declared *> byPlace;
  std::multimap<std::pair<Sort, llvm::StringRef>, const Declared *> byName;
  for (const Declared &symbol : symbols.all) {
    Loc loc = symbol.name.loc;
    auto use = uses.lower_bound({loc});
    bool isUsed = use != uses.end() && use->loc == loc;
    if (symbol.whole && (!isUsed || symbol.sort == Sort::Import))
      uses.insert({loc, Use::Kind::Declared, loc});
    byPlace.emplace(loc, &symbol);
    byName.emplace(std::pair(symbol.sort, symbol.name.text), &symbol);
  }

  for (const Use &use : uses) {
    if (occurrences.empty() || occurrences.back().loc != use.loc)
      occurrences.push_back({use.loc, sources().text(use.loc).trim('`')});
    Occurrence &occurrence = occurrences.back();
    occurrence.kind = use.kind;
    occurrence.declares |= use.declaration == use.loc;
    auto addTargets = [&](auto range) {
      for (const auto &[key, symbol] : llvm::make_range(range))
        // A foreign file may declare several names in one place.
        if (symbol->whole || symbol->name.text == occurrence.name)
          occurrence.targets.push_back(symbol);
    };
    if (use.kind == Use::Kind::AnyLabel || use.kind == Use::Kind::AnyProcedure) {
      occurrence.targets.clear();
      Sort sort = use.kind == Use::Kind::AnyLabel ? Sort::Label : Sort::Procedure;
      addTargets(byName.equal_range({sort, occurrence.name}));
    } else if (use.kind == Use::Kind::Declared) {
      addTargets(byPlace.equal_range(use.declaration));
    }
    // `import "x.parley" as X` gives an object a second name.
    if (!occurrence.declares && !occurrence.targets.empty() &&
        occurrence.targets.back()->name.text != occurrence.name)
      addTargets(byName.equal_range({Sort::Import, occurrence.name}));
  }
}

void Index::findGroups() {
  llvm::IntEqClasses groups(occurrences.size() + symbols.all.size());
  for (auto [index, occurrence] : llvm::enumerate(occurrences))
    for (const Declared *target : occurrence.targets)
      if (target->name.text == occurrence.name)
        groups.join(index, occurrences.size() + (target - symbols.all.data()));
  groups.compress();
  for (auto [index, occurrence] : llvm::enumerate(occurrences))
    occurrence.group = groups[index];
}

const Occurrence *Index::at(uint32_t address) const {
  auto after = llvm::partition_point(
      occurrences, [&](const Occurrence &each) { return each.loc.begin <= address; });
  return after != occurrences.begin() && address <= after[-1].loc.end ? &after[-1] : nullptr;
}

bool Index::isDeclaration(const Declared &symbol) const {
  return !symbol.whole || at(symbol.name.loc.begin)->declares;
}

std::string Index::headingOf(const Declared &symbol) const {
  constexpr size_t longest = 400;
  std::string noun = lookOf(symbol.sort).noun.str();
  if (!symbol.whole)
    return noun + " " + spellName(symbol.name.text);
  std::string lead = symbol.lead ? sources().text(symbol.lead).str() : "";
  if (!symbol.lead && symbol.whole.begin == symbol.name.loc.begin)
    lead = symbol.sort == Sort::Shared ? "shared " : "(" + noun + ") ";

  llvm::StringRef text = sources().text(symbol.whole);
  size_t nameEnd = symbol.name.loc.end - symbol.whole.begin;
  if (symbol.sort != Sort::Enum)
    text = text.take_front(text.find('{', nameEnd));
  // In a list, a comment may follow the comma.
  if (symbol.lead)
    text = text.take_front(std::min(text.find("//", nameEnd), text.find("/*", nameEnd)));
  text = text.rtrim(", \t\r\n");
  if (text.size() <= longest)
    return lead + text.str();
  return lead + text.take_front(offsetAt(text, {0, longest})).str() + " ...";
}

} // namespace parley::lsp
