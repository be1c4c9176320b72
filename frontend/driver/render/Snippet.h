// The source line of a diagnostic, with a caret and the range marked under it.

#pragma once

#include "ir/source/Sources.h"

#include "llvm/Support/raw_ostream.h"

namespace parley {

/// `loc` must be somewhere. `linesBefore` is added to the numbers of the lines.
void printSnippet(Loc loc, const Sources &sources, llvm::raw_ostream &out,
                  uint64_t linesBefore = 0);

} // namespace parley
