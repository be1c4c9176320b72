// Pieces of chart source that the printers of graphs share.

#pragma once

#include "ir/model/Vocabulary.h"

namespace parley {

/// `Client -> Server : Request`
std::string spellArrow(EventId send, const Vocabulary &vocabulary);
/// What stands before the first branch.
llvm::StringRef spellPar(size_t branchCount);

} // namespace parley
