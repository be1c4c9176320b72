// Reads the charts of mscgen.

#pragma once

#include "frontend/import/Importer.h"

namespace parley::mscgen {

std::optional<Object> read(Importer &importer);

} // namespace parley::mscgen
