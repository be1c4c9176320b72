#include "frontend/lsp/Capabilities.h"

namespace parley::lsp {

Abilities abilitiesOf(const json::Value &params) {
  auto can = [&](const llvm::Twine &path) {
    return optionalField<bool>(params, ("capabilities." + path).str()).value_or(false);
  };
  auto formats = optionalField<std::vector<std::string>>(
      params, "capabilities.textDocument.hover.contentFormat");
  bool showsHints = findField(params, "capabilities.textDocument.inlayHint");
  return {.nestsSymbols = can("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport"),
          .showsMarkdown = formats && llvm::is_contained(*formats, "markdown"),
          .showsHints = showsHints,
          .refreshesVerdicts = can(showsHints ? "workspace.inlayHint.refreshSupport"
                                              : "workspace.codeLens.refreshSupport"),
          .watchesFiles = can("workspace.didChangeWatchedFiles.dynamicRegistration"),
          .preparesRename = can("textDocument.rename.prepareSupport"),
          .appliesFixes = findField(params, "capabilities.textDocument.codeAction."
                                            "codeActionLiteralSupport") != nullptr};
}

std::vector<std::string> workspaceFoldersOf(const json::Value &params) {
  std::vector<std::string> folders;
  const json::Value *given = findField(params, "workspaceFolders");
  if (given && given->getAsArray())
    for (const json::Value &folder : *given->getAsArray())
      folders.push_back(pathOfUri(field<std::string>(folder, "uri")));
  else if (auto root = optionalField<std::string>(params, "rootUri"))
    folders.push_back(pathOfUri(*root));
  return folders;
}

json::Value describeServer(const Abilities &abilities) {
  json::Object capabilities{
      {"positionEncoding", "utf-16"},
      {"textDocumentSync",
       json::Object{{"openClose", true},
                    {"change", int(llvm::lsp::TextDocumentSyncKind::Incremental)}}},
      {"definitionProvider", true},
      {"referencesProvider", true},
      {"documentHighlightProvider", true},
      {"documentSymbolProvider", true},
      {"renameProvider", true},
      {"hoverProvider", true},
      {"completionProvider", json::Object{{"triggerCharacters", json::Array{"(", "[", "`"}}}},
      {"codeActionProvider", abilities.appliesFixes},
      {"documentFormattingProvider", true},
      {"semanticTokensProvider", json::Object{{"legend", tokenLegend()}, {"full", true}}}};
  if (abilities.preparesRename)
    capabilities["renameProvider"] = json::Object{{"prepareProvider", true}};
  // One or the other, so that no verdict is shown twice.
  if (abilities.showsHints)
    capabilities["inlayHintProvider"] = true;
  else
    capabilities["codeLensProvider"] = json::Object{{"resolveProvider", false}};
  return json::Object{
      {"capabilities", std::move(capabilities)},
      {"serverInfo", json::Object{{"name", "parley"}, {"version", PARLEY_VERSION}}}};
}

json::Value fileWatchRegistration() {
  json::Object watcher{
      {"globPattern", "**/*.{parley,mpr,msc,fsm,txt,md,mmd,mermaid,puml,plantuml,pu,mscgen,xu}"}};
  json::Object registration{
      {"id", "imports"},
      {"method", "workspace/didChangeWatchedFiles"},
      {"registerOptions", json::Object{{"watchers", json::Array{std::move(watcher)}}}}};
  return json::Object{{"registrations", json::Array{std::move(registration)}}};
}

} // namespace parley::lsp
