// Parley text as nested statements. It knows braces and semicolons and little else, so it serves
// every kind of object, and owes nothing to the compiler.

#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace parley::test {

struct Clause;
/// A declaration, a statement or a label. Each `or`, `and` and `else` begins a further clause.
using Statement = std::vector<Clause>;
using Block = std::vector<Statement>;

struct Clause {
  /// The text before the block, or all of the text if there is none.
  std::string head;
  std::optional<Block> block;
};

/// The text has no comments, and no brace or semicolon within a name.
Block readBlock(llvm::StringRef text);
/// With one statement on each line.
std::string textOf(const Block &block);

} // namespace parley::test
