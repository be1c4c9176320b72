// Writes a graph in other tools' formats.

#pragma once

#include "ir/diagnostics/Diagnostic.h"
#include "ir/model/Module.h"
#include "ir/support/Budget.h"

namespace parley {

enum class ExportFormat : uint8_t { Mermaid, PlantUml, Mscgen, Z120 };

/// The format that the path's extension stands for: `.mmd`, `.puml`, `.msc` or `.mpr`.
std::optional<ExportFormat> findExportFormat(llvm::StringRef path);

/// The text of a file that shows `object`, which must have a graph as its body. Importing the text
/// gives the same scenarios, unless a `lossy-export` warning says why not.
std::string exportGraph(const Object &object, const Vocabulary &vocabulary, ExportFormat format,
                        Budget &budget, Diagnostics &diagnostics);

} // namespace parley
