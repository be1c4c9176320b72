// Reads Mermaid's sequence diagrams.

#pragma once

#include "frontend/import/Importer.h"

namespace parley::mermaid {

/// Whether the text begins as a sequence diagram does, and not as one of Mermaid's other kinds.
bool isSequenceDiagram(const SourceFile &source);

std::optional<Object> read(Importer &importer);

} // namespace parley::mermaid
