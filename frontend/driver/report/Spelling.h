// Text for the reports that other programs read.

#pragma once

#include "ir/diagnostics/Spell.h"

namespace parley {

/// File names and broken input can hold any bytes, but JSON is Unicode.
std::string unicode(llvm::StringRef text);

} // namespace parley
