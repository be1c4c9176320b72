// Reads files in other tools' formats.

#pragma once

#include "frontend/import/Excerpts.h"
#include "frontend/import/Tally.h"
#include "ir/model/Module.h"

namespace parley {

inline bool isForeign(const SourceFile &source) { return formatOf(source) != SourceFormat::Parley; }

/// Adds the main object of a model that is not Parley source to the module, or reports why not.
/// Processes, messages and actions that the vocabulary already has are shared by name; the others
/// are added to it.
std::optional<ObjectId> importForeign(const Excerpt &excerpt, Sources &sources, Module &module,
                                      ImportTally &tally, Diagnostics &diagnostics,
                                      const Budget &budget);

} // namespace parley
