// Semantic tokens. Only the server can tell whether `lock` or `start` is a keyword or a name.

#include "frontend/lsp/features/Features.h"
#include "frontend/lsp/index/Words.h"

namespace parley::lsp {
namespace {

constexpr llvm::StringLiteral tokenTypes[] = {
    "keyword",  "variable", "parameter", "macro",  "enum",      "enumMember", "class",
    "property", "event",    "method",    "struct", "namespace", "function",   "label"};
constexpr llvm::StringLiteral tokenModifiers[] = {"declaration", "defaultLibrary"};
constexpr int declarationBit = 1;
constexpr int defaultLibraryBit = 2;

struct TokenStyle {
  llvm::StringRef type;
  int modifiers = 0;
};

std::optional<TokenStyle> styleOf(const Word &word, const Index &index) {
  using Kind = elaborate::Use::Kind;
  const Occurrence *name = index.at(word.loc.begin);
  if (!name || name->loc != word.loc)
    return word.kind == Word::Kind::Keyword ? std::optional(TokenStyle{"keyword"}) : std::nullopt;
  if (name->kind == Kind::BuiltIn)
    return TokenStyle{"keyword"};
  if (name->kind == Kind::Operation)
    return TokenStyle{"function", defaultLibraryBit};
  if (name->targets.empty())
    return std::nullopt;
  return TokenStyle{lookOf(name->targets.front()->sort).token, name->declares ? declarationBit : 0};
}

} // namespace

json::Value tokenLegend() {
  return json::Object{{"tokenTypes", json::Array(tokenTypes)},
                      {"tokenModifiers", json::Array(tokenModifiers)}};
}

json::Value listTokens(const Request &request) {
  const Index &index = request.index;
  json::Array data;
  Position last;
  for (const Word &word : wordsOf(request.file())) {
    std::optional<TokenStyle> style = word.mayBeName() ? styleOf(word, index) : std::nullopt;
    if (!style)
      continue;
    auto [start, end] = index.places.rangeOf(word.loc);
    int step = start.character - (start.line == last.line ? last.character : 0);
    int type = llvm::find(tokenTypes, style->type) - tokenTypes;
    for (int number :
         {start.line - last.line, step, end.character - start.character, type, style->modifiers})
      data.push_back(number);
    last = start;
  }
  return json::Object{{"data", std::move(data)}};
}

} // namespace parley::lsp
