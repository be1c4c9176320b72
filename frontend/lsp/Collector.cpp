#include "frontend/lsp/Findings.h"

#include "frontend/driver/render/Diagram.h"
#include "frontend/elaborate/Loader.h"
#include "frontend/lsp/Limits.h"
#include "ir/checks/Operation.h"

namespace parley::lsp {

void Collector::begin(Compilation &loaded) {
  places.emplace(loaded.sources, files);
  const elaborate::Loader &loader = loaded.loader();
  auto fileOf = [&](const elaborate::Unit &unit) {
    return &loaded.sources.fileOf(unit.source->loc(0, 0));
  };
  // The texts of `-D` come first, and a file that is not UTF-8 has a source but no unit.
  if (!loader.units.empty())
    openFile = fileOf(loader.units.front());
  else if (!loaded.sources.files().empty())
    openFile = &loaded.sources.files().back();

  for (const elaborate::Unit &unit : loader.units)
    for (const syntax::Decl &decl : unit.syntax.declarations)
      if (const elaborate::Unit *target = loader.imported.lookup(&decl))
        imports.try_emplace(fileOf(*target),
                            fileOf(unit) == openFile ? decl.loc : imports.lookup(fileOf(unit)));

  if (loaded.diagnostics.errorCount() == 0)
    for (const Assertion &assertion : loaded.module.assertions)
      found.verdicts.emplace_back(judgement(assertion.loc, "checking...")).isPending = true;
}

bool Collector::isInOpenFile(Loc loc) const {
  return loc && &compilation->sources.fileOf(loc) == openFile;
}

Loc Collector::placeOf(const Diagnostic &diagnostic) const {
  if (isInOpenFile(diagnostic.loc))
    return diagnostic.loc;
  for (Loc loc : diagnostic.context)
    if (isInOpenFile(loc))
      return loc;
  return diagnostic.loc ? imports.lookup(&compilation->sources.fileOf(diagnostic.loc)) : Loc();
}

void Collector::addRelated(Finding &finding, Loc loc, const std::string &message) const {
  if (std::optional<json::Value> location = places->locationOf(loc))
    finding.related.emplace_back(json::Object{{"location", *location}, {"message", message}});
  else
    finding.message += "\nnote: " + message;
}

std::string Collector::draw(const Witness &witness, Code code) const {
  std::string diagram;
  llvm::raw_string_ostream out(diagram);
  printDiagram(
      listRows(witness, runIsOver(code), compilation->module.vocabulary, compilation->sources),
      out);
  return diagram;
}

void Collector::print(const Diagnostic &diagnostic) {
  // Most Markdown files have no model, and nobody asked for them to be checked.
  bool isEmptyFile = diagnostic.code == Code::Vacuous && compilation->module.size() == 0;
  if (isEmptyFile || ++shown > limits::shownDiagnostics)
    return;
  Finding &finding = found.diagnostics.emplace_back();
  finding.code = infoOf(diagnostic.code).name;
  finding.message = diagnostic.message;
  finding.isError = diagnostic.isError();
  Loc place = placeOf(diagnostic);
  if (place)
    finding.range = places->rangeOf(place);
  if (diagnostic.loc && place != diagnostic.loc) {
    finding.message = "in " + places->spell(diagnostic.loc) + ": " + diagnostic.message;
    addRelated(finding, diagnostic.loc, "it is here");
  } else if (place) {
    finding.replacement = diagnostic.replacement;
    finding.missingKind = diagnostic.missingKind;
  }
  for (const Note &note : diagnostic.notes)
    addRelated(finding, note.loc, note.message);
  if (shown == limits::shownDiagnostics)
    addRelated(finding, {}, "no further diagnostics are shown");
  if (diagnostic.witness)
    finding.diagram = draw(*diagnostic.witness, diagnostic.code);

  bool isFailedAssertion =
      finding.isError && llvm::any_of(compilation->module.assertions,
                                      [&](const Assertion &each) { return each.loc == place; });
  finding.canBeAllowed = diagnostic.level != Level::InputError && !isFailedAssertion &&
                         (place == diagnostic.loc || llvm::is_contained(diagnostic.context, place));
  onFinding();
}

Judgement Collector::judgement(Loc loc, std::string label) const {
  llvm::StringRef rest = llvm::StringRef(openFile->text).drop_front(loc.end - openFile->base);
  size_t anchor = rest.ltrim(" \t").starts_with(";")
                      ? rest.find(';') + 1
                      : std::min(rest.find_first_of("\r\n"), rest.size());
  return {places->rangeOf(loc), places->positionOf(loc.end + anchor), std::move(label)};
}

void Collector::print(const Result &result) {
  const Outcome &outcome = result.attempt.outcome;
  Judgement verdict = judgement(result.assertion.loc, spell(result.verdict).str());
  if (outcome.value && result.verdict == Verdict::Holds)
    verdict.label += "; the least bound is " + std::to_string(*outcome.value);

  verdict.explanation = "**" + verdict.label + "**";
  if (!outcome.message.empty())
    verdict.explanation += ": " + escapeMarkdown(outcome.message);
  for (const Note &note : outcome.notes)
    verdict.explanation +=
        "\n- " + escapeMarkdown((note.loc ? places->spell(note.loc) + ": " : "") + note.message);
  if (outcome.witness) {
    Code code = outcome.code.value_or(*result.assertion.check.operation->code);
    verdict.explanation += "\n\n" + fenced(draw(*outcome.witness, code));
  }
  found.verdicts.push_back(std::move(verdict));
  onFinding();
}

void Collector::print(const Description &description) {
  if (description.summary.empty() || !isInOpenFile(description.object->loc))
    return;
  found.verdicts.push_back(judgement(description.object->loc, description.summary));
  found.verdicts.back().explanation = escapeMarkdown(description.summary);
  onFinding();
}

} // namespace parley::lsp
