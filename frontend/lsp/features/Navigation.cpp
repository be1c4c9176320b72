// Going to declarations and uses, and the outline of a file.

#include "frontend/lsp/features/Features.h"

#include "frontend/lsp/index/Mentions.h"
#include "ir/support/Text.h"

namespace parley::lsp {
namespace {

void addLocation(json::Array &locations, const Index &index, Loc loc) {
  if (std::optional<json::Value> location = index.places.locationOf(loc))
    locations.push_back(std::move(*location));
}

/// The file whose path is at `address`, or null.
const elaborate::Unit *importedAt(const Index &index, uint32_t address) {
  for (const syntax::Decl &decl : index.units().front().syntax.declarations)
    if (const auto *import = decl.as<syntax::Import>())
      if (import->pathLoc.contains({address, address}))
        return index.importedBy(decl);
  return nullptr;
}

struct Heading {
  llvm::lsp::DocumentSymbol symbol;
  /// An index into the symbols of the file.
  std::optional<size_t> parent;
};

bool belongsInOutline(const Declared &symbol, const Index &index) {
  return index.isInFile(symbol.whole) &&
         !llvm::is_contained({Sort::Parameter, Sort::Variable, Sort::Field}, symbol.sort) &&
         (symbol.sort != Sort::State || index.isDeclaration(symbol));
}

/// By their indexes among the symbols. The assertions come after them all.
std::map<size_t, Heading> headingsOf(const Index &index) {
  std::map<size_t, Heading> headings;
  const Places &places = index.places;
  for (auto [number, symbol] : llvm::enumerate(index.symbols.all)) {
    if (!belongsInOutline(symbol, index))
      continue;
    const Look &look = lookOf(symbol.sort);
    // Editors refuse a name that is all spaces.
    llvm::StringRef name =
        symbol.name.text.trim().empty() ? index.sources().text(symbol.name.loc) : symbol.name.text;
    Heading heading = {
        {name, look.outline, places.rangeOf(symbol.whole), places.rangeOf(symbol.name.loc)},
        symbol.parent};
    heading.symbol.detail = look.noun;
    headings.emplace(number, std::move(heading));
  }
  size_t number = index.symbols.all.size();
  for (const syntax::Decl &decl : index.units().front().syntax.declarations)
    if (const auto *assertion = decl.as<syntax::Assert>())
      headings.emplace(number++,
                       Heading{{"assert " + toOneLine(index.sources().text(assertion->claim)),
                                llvm::lsp::SymbolKind::Boolean, places.rangeOf(decl.loc),
                                places.rangeOf(assertion->claim)}});
  return headings;
}

void sortByPlace(json::Array &symbols, llvm::StringRef path) {
  std::vector<std::pair<Position, size_t>> order;
  for (auto [index, symbol] : llvm::enumerate(symbols))
    order.emplace_back(field<Position>(symbol, path), index);
  llvm::sort(order);
  json::Array sorted;
  for (auto [place, index] : order)
    sorted.push_back(std::move(symbols[index]));
  symbols = std::move(sorted);
}

json::Array nestedOutline(const std::map<size_t, Heading> &headings) {
  std::map<std::optional<size_t>, json::Array> children;
  for (const auto &[number, heading] : llvm::reverse(headings)) {
    json::Value symbol = toJSON(heading.symbol);
    if (auto parts = children.extract(number)) {
      sortByPlace(parts.mapped(), "range.start");
      symbol.getAsObject()->try_emplace("children", std::move(parts.mapped()));
    }
    children[heading.parent].push_back(std::move(symbol));
  }
  sortByPlace(children[std::nullopt], "range.start");
  return std::move(children[std::nullopt]);
}

json::Array flatOutline(const std::map<size_t, Heading> &headings, const std::string &uri) {
  json::Array symbols;
  for (const auto &[number, heading] : headings) {
    json::Object symbol{{"name", heading.symbol.name},
                        {"kind", int(heading.symbol.kind)},
                        {"location", json::Object{{"uri", uri}, {"range", heading.symbol.range}}}};
    if (heading.parent)
      symbol["containerName"] = headings.at(*heading.parent).symbol.name;
    symbols.push_back(std::move(symbol));
  }
  sortByPlace(symbols, "location.range.start");
  return symbols;
}

} // namespace

json::Value findDefinition(const Request &request) {
  const Index &index = request.index;
  json::Array locations;
  if (const elaborate::Unit *unit = importedAt(index, request.cursor()))
    addLocation(locations, index, unit->source->loc(0, 0));
  else if (const Occurrence *occurrence = index.at(request.cursor()))
    for (const Declared *target : occurrence->targets)
      addLocation(locations, index, target->name.loc);
  return locations;
}

json::Value findReferences(const Request &request) {
  json::Array locations;
  const Occurrence *occurrence = request.index.at(request.cursor());
  if (!occurrence || occurrence->targets.empty())
    return locations;
  bool withDeclarations = field<bool>(request.params, "context.includeDeclaration");
  Mentions mentions(request.files, request.index, *occurrence);
  for (const auto &[place, mention] : mentions.all)
    if (withDeclarations || !mention.occurrence->declares)
      addLocation(locations, *mention.index, mention.occurrence->loc);
  return locations;
}

json::Value findHighlights(const Request &request) {
  const Index &index = request.index;
  json::Array highlights;
  if (const Occurrence *chosen = index.at(request.cursor()))
    for (const Occurrence &occurrence : index.occurrences)
      if (occurrence.group == chosen->group && index.isInFile(occurrence.loc))
        highlights.push_back(json::Object{{"range", index.places.rangeOf(occurrence.loc)}});
  return highlights;
}

json::Value listSymbols(const Request &request) {
  std::map<size_t, Heading> headings = headingsOf(request.index);
  if (request.abilities.nestsSymbols)
    return nestedOutline(headings);
  return flatOutline(headings, request.index.places.uriOf(request.file()));
}

} // namespace parley::lsp
