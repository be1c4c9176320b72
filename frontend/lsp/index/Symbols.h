// Everything that a file declares, read off its syntax tree. Which declaration a name means is for
// the elaborator to say.

#pragma once

#include "frontend/lsp/Protocol.h"
#include "frontend/syntax/Decl.h"

namespace parley::lsp {

enum class Sort : uint8_t {
#define SORT(enumerator, noun, outline, completion, token) enumerator,
#include "frontend/lsp/index/Sorts.def"
};

/// How editors show a sort.
struct Look {
  llvm::StringLiteral noun;
  llvm::lsp::SymbolKind outline;
  llvm::lsp::CompletionItemKind completion;
  llvm::StringLiteral token;
};
const Look &lookOf(Sort sort);

struct Declared {
  Sort sort;
  syntax::Name name;
  /// All of its own text, and in a list such as `process A, B` the keywords before the list.
  Loc whole;
  Loc lead;
  /// Where it can be named. Nowhere stands for everywhere.
  Loc scope;
  /// The index of what it is a part of.
  std::optional<size_t> parent;
  /// The type of a parameter, variable or field, if one is written.
  const syntax::TypeExpr *type = nullptr;
};

struct Symbols {
  /// A part comes after its parent. Some are only candidates: the elaborator may find that the `N`
  /// of `process Worker[N] { }` is a use.
  std::vector<Declared> all;
  /// The statements and declarations, before which `@allow` can stand.
  std::vector<Loc> items;

  void add(const syntax::File &file);
};

} // namespace parley::lsp
