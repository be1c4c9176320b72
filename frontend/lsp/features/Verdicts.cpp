// Verdicts beside their assertions.

#include "frontend/lsp/features/Features.h"

namespace parley::lsp {

json::Value listHints(const Findings &findings, Range range) {
  json::Array hints;
  for (const Judgement &verdict : findings.verdicts) {
    if (verdict.anchor < range.start || range.end < verdict.anchor)
      continue;
    json::Object hint{
        {"position", verdict.anchor}, {"label", verdict.label}, {"paddingLeft", true}};
    if (!verdict.explanation.empty())
      hint["tooltip"] =
          llvm::lsp::MarkupContent{llvm::lsp::MarkupKind::Markdown, verdict.explanation};
    hints.push_back(std::move(hint));
  }
  return hints;
}

json::Value listLenses(const Findings &findings) {
  json::Array lenses;
  for (const Judgement &verdict : findings.verdicts)
    lenses.push_back(
        json::Object{{"range", Range(verdict.range.start)},
                     {"command", json::Object{{"title", verdict.label}, {"command", ""}}}});
  return lenses;
}

} // namespace parley::lsp
