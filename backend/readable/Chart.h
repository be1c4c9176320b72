// Prints an outline as source.

#pragma once

#include "backend/readable/Outline.h"
#include "ir/print/Print.h"

namespace parley::readable {

/// Prints a `chart` or `graph` called `name`, and then any others that it refers to. `block` is an
/// outline of `graph`.
void print(const outline::Block &block, const Graph &graph, llvm::StringRef name, Printer &printer);

} // namespace parley::readable
