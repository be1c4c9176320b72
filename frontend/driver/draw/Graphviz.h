// Has Graphviz lay out a picture of nodes and edges.

#pragma once

#include "ir/diagnostics/Diagnostic.h"
#include "ir/support/Budget.h"

namespace parley {

/// Nodes and edges together. Graphviz can take hours over more.
constexpr size_t graphvizSizeLimit = 3'000;

bool hasGraphviz();

/// Runs `dot` from the PATH, and gives its SVG, or reports why not. Ends it if the budget runs out.
std::string renderWithGraphviz(llvm::StringRef dot, Budget &budget, Diagnostics &diagnostics);

} // namespace parley
