// Enters the names of every loaded file, and fills the vocabulary.

#pragma once

#include "frontend/elaborate/Context.h"
#include "frontend/elaborate/Loader.h"

namespace parley::elaborate {

/// Throws `LimitPassed`.
void declareAll(Context &context, const Loader &loader);

/// Imports a foreign model once all is declared, and makes its processes known by name.
std::optional<ObjectId> declareForeign(Context &context, const Loader &loader,
                                       const Excerpt &model);

/// Warns of the names that the loaded file declares and nothing mentions.
void reportUnused(Context &context, const Loader &loader);

} // namespace parley::elaborate
