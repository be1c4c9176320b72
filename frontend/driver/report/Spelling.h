// Text for the reports that other programs read.

#pragma once

#include "ir/diagnostics/Witness.h"
#include "ir/model/Vocabulary.h"

namespace parley {

/// File names and broken input can hold any bytes, but JSON is Unicode.
std::string unicode(llvm::StringRef text);
/// An event as in charts, or else who does what.
std::string spell(const Step &step, const Vocabulary &vocabulary);

} // namespace parley
