#include "frontend/lsp/features/Describe.h"
#include "frontend/lsp/features/Features.h"
#include "frontend/lsp/features/Situation.h"
#include "ir/checks/Operation.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace parley::lsp {
namespace {

using llvm::lsp::CompletionItem;
using llvm::lsp::CompletionItemKind;

/// A parameter of the type `process` stands where a process can, and so on.
Sort roleOf(const Declared &symbol) {
  using Kind = syntax::TypeExpr::Kind;
  Kind kind = symbol.type ? symbol.type->kind : Kind::Bool;
  if (kind == Kind::Process)
    return Sort::Process;
  if (kind == Kind::Lock)
    return Sort::Lock;
  return kind == Kind::Resource ? Sort::Resource : symbol.sort;
}

Sort sortMadeBy(const Operation &row) {
  static constexpr Sort sorts[] = {Sort::Graph, Sort::System, Sort::Formula, Sort::Pattern,
                                   Sort::Network};
  return sorts[size_t(*row.result)];
}

class Completer {
public:
  explicit Completer(const Request &request)
      : request(request), index(request.index), cursor(request.cursor()),
        situation(situationAt(request.file(), cursor)), wanted(situation.wanted),
        replaced(index.places.rangeOf(situation.typed)) {}

  json::Array run() && {
    // The innermost come last, and hide others of their name.
    for (bool isLocal : {true, false})
      for (const Declared &symbol : llvm::reverse(index.symbols.all))
        if (bool(symbol.scope) == isLocal && fits(symbol))
          addSymbol(symbol);
    for (const Operation &row : allOperations())
      if (row.isCheck() ? wanted.checks : wants(Sort::Derived) && wants(sortMadeBy(row)))
        add(row.name, CompletionItemKind::Function, row.usage(), describeOperation(row.name));
    for (const CodeInfo &code : allCodes())
      if (wanted.codes && code.level != Level::InputError)
        add(code.name, CompletionItemKind::Value, "", escapeMarkdown(code.explanation));
    for (llvm::StringRef keyword : llvm::split(wanted.keywords, ' '))
      if (!keyword.empty())
        add(keyword, CompletionItemKind::Keyword, "", "");
    return std::move(items);
  }

private:
  bool wants(Sort sort) const { return llvm::is_contained(wanted.sorts, sort); }

  bool isVisible(const Declared &symbol) const {
    if (!symbol.scope || wanted.ignoresScope)
      return true;
    if (cursor < symbol.scope.begin || cursor > symbol.scope.end)
      return false;
    auto block = llvm::partition_point(
        situation.closedBlocks, [&](Loc closed) { return closed.end <= symbol.name.loc.begin; });
    return symbol.sort != Sort::Variable || block == situation.closedBlocks.end() ||
           !block->contains(symbol.name.loc);
  }

  bool fits(const Declared &symbol) const {
    return (wants(symbol.sort) || wants(roleOf(symbol))) && isVisible(symbol) &&
           symbol.name.loc.begin != situation.typed.begin && index.isDeclaration(symbol);
  }

  void addSymbol(const Declared &symbol) {
    add(spellName(symbol.name.text), lookOf(symbol.sort).completion,
        toOneLine(index.headingOf(symbol)), "");
  }

  void add(llvm::StringRef text, CompletionItemKind kind, std::string detail,
           std::string documentation) {
    if (!offered.insert(text).second)
      return;
    CompletionItem item(text, kind);
    item.detail = std::move(detail);
    if (!documentation.empty())
      item.documentation = request.abilities.markup(std::move(documentation));
    // Editors match the typed text against this, whether or not it has the backtick.
    if (text.starts_with("`") && !index.sources().text(situation.typed).starts_with("`"))
      item.filterText = text.trim('`');
    item.textEdit = TextEdit{replaced, text.str()};
    items.push_back(item);
  }

  const Request &request;
  const Index &index;
  uint32_t cursor;
  Situation situation;
  const Wanted &wanted;
  Range replaced;
  llvm::StringSet<> offered;
  json::Array items;
};

} // namespace

json::Value complete(const Request &request) { return Completer(request).run(); }

} // namespace parley::lsp
