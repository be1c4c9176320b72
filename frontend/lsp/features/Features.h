// The requests about one file. Each gives its result, or throws `RequestError`.

#pragma once

#include "frontend/lsp/Findings.h"
#include "frontend/lsp/index/Index.h"

namespace parley::lsp {

/// What the editor has said that it can do.
struct Abilities {
  bool nestsSymbols = false;
  bool showsMarkdown = false;
  bool showsHints = false;
  /// It asks again for the verdicts when it is told to.
  bool refreshesVerdicts = false;
  bool watchesFiles = false;
  bool preparesRename = false;
  /// It takes a code action that is an edit, and not only a command.
  bool appliesFixes = false;

  /// Our Markdown also reads well as plain text.
  llvm::lsp::MarkupContent markup(std::string markdown) const {
    using Kind = llvm::lsp::MarkupKind;
    return {showsMarkdown ? Kind::Markdown : Kind::PlainText, std::move(markdown)};
  }
};

/// `index.file()` is a Parley file, but for `hover` it may be a foreign one.
struct Request {
  const json::Value &params;
  const Abilities &abilities;
  const Files &files;
  const Index &index;
  const Findings &findings;

  const SourceFile &file() const { return *index.file(); }
  uint32_t addressOf(Position position) const { return index.places.addressOf(file(), position); }
  uint32_t cursor() const { return addressOf(field<Position>(params, "position")); }
};

// Navigation.cpp
json::Value findDefinition(const Request &request);
json::Value findReferences(const Request &request);
json::Value findHighlights(const Request &request);
json::Value listSymbols(const Request &request);

// Rename.cpp
json::Value prepareRename(const Request &request);
json::Value rename(const Request &request);

json::Value hover(const Request &request);
json::Value complete(const Request &request);
json::Value listFixes(const Request &request);
json::Value format(const Request &request);

// Tokens.cpp
json::Value tokenLegend();
json::Value listTokens(const Request &request);

// Verdicts.cpp
json::Value listHints(const Findings &findings, Range range);
json::Value listLenses(const Findings &findings);

} // namespace parley::lsp
