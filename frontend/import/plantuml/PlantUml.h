// Reads PlantUML's sequence diagrams. The importer's text holds one diagram.

#pragma once

#include "frontend/import/Importer.h"
#include "frontend/import/diagram/Recognition.h"

namespace parley::plantuml {

/// PlantUML's kinds of diagram all begin alike, so only reading the text tells. One with errors is
/// a sequence diagram unless it shows signs of another kind. Included files are added to `sources`.
Recognition recognize(const SourceFile &source, Sources &sources, ImportTally &tally,
                      const Budget &budget);

std::optional<Object> read(Importer &importer);

} // namespace parley::plantuml
