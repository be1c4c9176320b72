// The fuzz targets. Each runs a command of Parley on an input, in the scratch folder, and aborts at
// an internal error.

#pragma once

#include "llvm/ADT/StringRef.h"

#include <functional>

namespace parley::fuzz {

using Target = std::function<void(llvm::StringRef input)>;

/// Gives an empty function if there is no target of that name.
Target findTarget(llvm::StringRef name);

} // namespace parley::fuzz
