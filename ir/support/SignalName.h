// The names of messages and actions as source.

#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace parley {

/// Like `spellName`, but `not`, `or` and the other reserved words need no backticks here.
std::string spellSignalName(llvm::StringRef name);

} // namespace parley
