// Event structures and their grammars as text. Both functions throw `Undecided`.

#pragma once

#include "backend/checks/Query.h"

namespace parley::events {

/// For `--emit=events`: a finite prefix of the covering graph.
void emitEvents(ObjectId graph, const Query &query, llvm::raw_ostream &out);
/// For `--emit=grammar`: the plain grammar, and then the normalised one.
void emitGrammar(ObjectId graph, const Query &query, llvm::raw_ostream &out);

} // namespace parley::events
