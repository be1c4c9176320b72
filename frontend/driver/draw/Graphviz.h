// Has Graphviz lay out a picture of nodes and edges.

#pragma once

#include "ir/diagnostics/Diagnostic.h"

namespace parley {

/// Nodes and edges together. Graphviz can take hours over more.
constexpr size_t graphvizSizeLimit = 3'000;

bool hasGraphviz();

/// Runs `dot` from the PATH, and gives its SVG, or reports why not. Throws `Undecided` if it passes
/// the time limit.
std::string renderWithGraphviz(llvm::StringRef dot, std::optional<double> timeLimit,
                               Diagnostics &diagnostics);

} // namespace parley
