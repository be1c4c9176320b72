// The folder that a fuzz target works in. An input can name any path, in an import, an include or a
// URI, so while it runs nothing outside this folder can be opened.

#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace parley::fuzz {

/// Makes `folder` the current one.
void enterScratch(llvm::StringRef folder);

/// To `work`, the files and folders elsewhere cannot be read.
void runConfined(llvm::function_ref<void()> work);

void save(llvm::StringRef name, llvm::StringRef text);
std::string load(llvm::StringRef name);

} // namespace parley::fuzz
