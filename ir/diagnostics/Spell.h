// The steps of a witness as text, as reports list them and logs hold them.

#pragma once

#include "ir/diagnostics/Witness.h"
#include "ir/model/Vocabulary.h"

namespace parley {

/// An event as in charts, or else who does what.
std::string spell(const Step &step, const Vocabulary &vocabulary);

} // namespace parley
