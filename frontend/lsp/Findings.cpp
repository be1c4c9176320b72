#include "frontend/lsp/Findings.h"

namespace parley::lsp {

void Findings::add(Findings later) {
  std::ranges::move(later.diagnostics, std::back_inserter(diagnostics));
  auto precedes = [](const Judgement &one, const Judgement &other) {
    return one.range < other.range;
  };
  for (Judgement &verdict : later.verdicts) {
    auto place = llvm::lower_bound(verdicts, verdict, precedes);
    if (place != verdicts.end() && place->range == verdict.range)
      *place = std::move(verdict);
    else
      verdicts.insert(place, std::move(verdict));
  }
}

json::Value toDiagnostic(const Finding &finding) {
  using Severity = llvm::lsp::DiagnosticSeverity;
  json::Object diagnostic{{"range", finding.range},
                          {"severity", int(finding.isError ? Severity::Error : Severity::Warning)},
                          {"code", finding.code},
                          {"source", "parley"},
                          {"message", finding.message}};
  if (!finding.related.empty())
    diagnostic["relatedInformation"] = json::Array(finding.related);
  if (llvm::is_contained({Code::Unused, Code::DeadCode, Code::DeadNode}, findCode(finding.code)))
    diagnostic["tags"] = json::Array{llvm::lsp::DiagnosticTag::Unnecessary};
  return diagnostic;
}

static json::Value toJSON(const Finding &finding) {
  return json::Object{{"range", finding.range},
                      {"code", finding.code},
                      {"message", finding.message},
                      {"isError", finding.isError},
                      {"canBeAllowed", finding.canBeAllowed},
                      {"replacement", finding.replacement},
                      {"missingKind", finding.missingKind},
                      {"related", json::Array(finding.related)},
                      {"diagram", finding.diagram}};
}

static bool fromJSON(const json::Value &value, Finding &finding, json::Path path) {
  if (const json::Value *related = findField(value, "related"))
    llvm::append_range(finding.related, *related->getAsArray());
  json::ObjectMapper fields(value, path);
  return fields && fields.map("range", finding.range) && fields.map("code", finding.code) &&
         fields.map("message", finding.message) && fields.map("isError", finding.isError) &&
         fields.map("canBeAllowed", finding.canBeAllowed) &&
         fields.map("diagram", finding.diagram) && fields.map("replacement", finding.replacement) &&
         fields.map("missingKind", finding.missingKind);
}

static json::Value toJSON(const Judgement &verdict) {
  return json::Object{{"range", verdict.range},
                      {"anchor", verdict.anchor},
                      {"label", verdict.label},
                      {"explanation", verdict.explanation}};
}

static bool fromJSON(const json::Value &value, Judgement &verdict, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("range", verdict.range) && fields.map("anchor", verdict.anchor) &&
         fields.map("label", verdict.label) && fields.map("explanation", verdict.explanation);
}

json::Value toJSON(const Findings &findings) {
  return json::Object{{"diagnostics", findings.diagnostics}, {"verdicts", findings.verdicts}};
}

bool fromJSON(const json::Value &value, Findings &findings, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("diagnostics", findings.diagnostics) &&
         fields.map("verdicts", findings.verdicts);
}

} // namespace parley::lsp
