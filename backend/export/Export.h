// Writes a graph in other tools' formats.

#pragma once

#include "backend/checks/Query.h"

namespace parley {

enum class ExportFormat : uint8_t { Mermaid, PlantUml, Mscgen, Z120 };

/// The format that the path's extension stands for: `.mmd`, `.puml`, `.msc` or `.mpr`.
std::optional<ExportFormat> findExportFormat(llvm::StringRef path);

/// The text of a file that shows the graph, which must be built. Importing the text gives the same
/// scenarios, unless a `lossy-export` warning says why not. Throws `Undecided`.
std::string exportGraph(ObjectId graph, ExportFormat format, const Query &query,
                        Diagnostics &diagnostics);

} // namespace parley
