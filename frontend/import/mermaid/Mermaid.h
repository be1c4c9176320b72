// Reads Mermaid's sequence diagrams.

#pragma once

#include "frontend/import/Importer.h"
#include "frontend/import/diagram/Recognition.h"

namespace parley::mermaid {

/// By the word that the text begins with.
Recognition recognize(const SourceFile &source, const Budget &budget);

std::optional<Object> read(Importer &importer);

} // namespace parley::mermaid
