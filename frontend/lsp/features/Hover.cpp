#include "frontend/lsp/features/Describe.h"
#include "frontend/lsp/features/Features.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::lsp {
namespace {

using Sections = std::vector<std::string>;

void addMeaning(const Index &index, const Occurrence &occurrence, Sections &sections) {
  constexpr size_t mostTargets = 5;
  if (occurrence.kind == elaborate::Use::Kind::Operation)
    sections.push_back(describeOperation(occurrence.name));
  for (const Declared *target : llvm::ArrayRef(occurrence.targets).take_front(mostTargets))
    sections.push_back(describeSymbol(index, *target));
}

void addAllowedCode(const Index &index, uint32_t address, Sections &sections) {
  for (const syntax::Allow &allow : index.units().front().syntax.allows)
    if (std::optional<Code> code = findCode(allow.code.text);
        code && allow.code.loc.contains({address, address}))
      sections.push_back(escapeMarkdown(infoOf(*code).explanation));
}

/// The editor itself shows the messages of diagnostics, but not their witnesses.
void addFindings(const Findings &findings, Position position, Sections &sections) {
  Range explained;
  for (const Judgement &verdict : findings.verdicts) {
    if (verdict.explanation.empty() || !verdict.range.contains(position))
      continue;
    sections.push_back(verdict.explanation);
    explained = verdict.range;
  }
  for (const Finding &finding : findings.diagnostics) {
    bool isShown = finding.range == explained && !finding.canBeAllowed;
    if (!finding.diagram.empty() && finding.range.contains(position) && !isShown)
      sections.push_back(escapeMarkdown(finding.message) + "\n\n" + fenced(finding.diagram));
  }
}

} // namespace

json::Value hover(const Request &request) {
  const Index &index = request.index;
  Sections sections;
  json::Object result;
  if (const Occurrence *occurrence = index.at(request.cursor())) {
    addMeaning(index, *occurrence, sections);
    result["range"] = index.places.rangeOf(occurrence->loc);
  }
  addAllowedCode(index, request.cursor(), sections);
  addFindings(request.findings, field<Position>(request.params, "position"), sections);
  if (sections.empty())
    return nullptr;
  result["contents"] = request.abilities.markup(llvm::join(sections, "\n\n---\n\n"));
  return result;
}

} // namespace parley::lsp
