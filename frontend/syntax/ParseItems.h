// Parley text as tokens and ANTLR's trees, for the formatter.

#pragma once

#include "frontend/syntax/Tokens.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace parley::syntax {

using OnItem = llvm::function_ref<void(const Tokens &, antlr4::ParserRuleContext &)>;

/// Reports what `parseFile` reports, and gives the tokens if that is nothing. `onItem` gets the
/// tree of each declaration, member and statement, in which the blocks are empty.
std::optional<Tokens> parseItems(const SourceFile &source, Diagnostics &diagnostics,
                                 const Budget &budget, OnItem onItem);

} // namespace parley::syntax
