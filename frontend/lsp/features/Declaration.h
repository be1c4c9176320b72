// Writes the declaration that a name lacks, so that it fits the ways in which the name is used.

#pragma once

#include "frontend/lsp/index/Index.h"
#include "frontend/lsp/index/Words.h"

namespace parley::lsp {

/// Such as `rw lock Table[4];`. `words` are those of the file, and `uses` says which of them are
/// the name. It is a guess from single words, so an argument such as `2 * n` may not fit.
std::string guessDeclaration(const Index &index, Sort sort, Words words,
                             llvm::ArrayRef<size_t> uses);

} // namespace parley::lsp
