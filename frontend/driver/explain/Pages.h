// The explanations in pages/. Each is a section of Markdown under a heading such as
// "## diagnostic deadlock" or "## operation safe", and ends in an example that the tests run.

#pragma once

#include "ir/checks/Operation.h"

namespace parley {

/// Without the heading.
llvm::StringRef pageOn(Code code);
/// Rows that share a name share a page.
llvm::StringRef pageOn(const Operation &operation);

/// For a terminal: blocks of code are indented instead of fenced.
std::string toPlainText(llvm::StringRef page);

} // namespace parley
