// What hover and completion say about a name, in Markdown.

#pragma once

#include "frontend/lsp/index/Index.h"

namespace parley::lsp {

/// The declaration, its value and its comment.
std::string describeSymbol(const Index &index, const Declared &symbol);
/// Every row of that name in the table of checks.
std::string describeOperation(llvm::StringRef name);

} // namespace parley::lsp
