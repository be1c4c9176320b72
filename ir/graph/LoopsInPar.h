// The rule that a branch of `par` which shares a process with another holds no loop. Every decider
// relies on it, so every graph that is read must pass this.

#pragma once

#include "ir/diagnostics/Diagnostic.h"
#include "ir/graph/Graph.h"
#include "ir/model/Vocabulary.h"

namespace parley {

/// Reports a loop that breaks the rule, and returns whether there is none.
bool checkLoopsInPar(const Graph &graph, const Vocabulary &vocabulary, Diagnostics &diagnostics);

} // namespace parley
