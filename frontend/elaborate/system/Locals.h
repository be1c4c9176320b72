// The names that are in scope at a place in a system's code.

#pragma once

#include "frontend/elaborate/Scope.h"
#include "frontend/syntax/Expr.h"
#include "ir/system/Term.h"

namespace parley::elaborate {

class Locals {
public:
  /// A constant, a variable, or neither if its declaration has an error.
  struct Entry {
    llvm::StringRef name;
    Loc loc;
    std::optional<Value> constant;
    VariableId variable;
  };

  /// Names declared while it lives go out of scope with it.
  class Block {
  public:
    explicit Block(Locals &locals) : locals(locals), outerBegin(locals.blockBegin) {
      locals.blockBegin = locals.entries.size();
    }
    ~Block();
    Block(const Block &) = delete;

  private:
    Locals &locals;
    size_t outerBegin;
  };

  void declare(Entry entry);
  void declareConstant(syntax::Name name, Value value) { declare({name.text, name.loc, value}); }
  const Entry *find(llvm::StringRef name) const;
  /// Looks only in the innermost block.
  const Entry *findInBlock(llvm::StringRef name) const;
  llvm::ArrayRef<Entry> all() const { return entries; }
  const Scope &constants() const { return scope; }

private:
  std::vector<Entry> entries;
  llvm::StringMap<llvm::SmallVector<size_t, 1>> byName;
  Scope scope;
  size_t blockBegin = 0;
};

} // namespace parley::elaborate
