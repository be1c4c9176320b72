// Makes a failing model small enough to read.

#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace parley::test {

/// Removes declarations, statements and branches, and unwraps blocks, for as long as the failure
/// stays. Much of what `stillFails` is given does not compile.
std::string shrink(llvm::StringRef text, llvm::function_ref<bool(const std::string &)> stillFails);

} // namespace parley::test
