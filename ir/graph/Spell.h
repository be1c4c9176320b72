// Pieces of chart source that the printers of graphs share.

#pragma once

#include "ir/graph/Graph.h"
#include "ir/model/Module.h"

namespace parley {

/// `Client -> Server : Request`
std::string spellArrow(EventId send, const Vocabulary &vocabulary);
/// What stands before the first branch.
llvm::StringRef spellPar(size_t branchCount);
/// The places at which an `@allow` covers a statement: its own, and the references that lead to it.
std::vector<Loc> placesOf(Loc loc, ReferenceId reference, const Graph &graph, const Module &module);

} // namespace parley
