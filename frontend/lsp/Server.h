// `parley lsp`: a language server on standard input and output.

#pragma once

#include "frontend/driver/Options.h"

namespace parley {

/// Call it on a stack of `limits::stackSize`. Gives the exit status.
int runLanguageServer(const Options &options);

} // namespace parley
