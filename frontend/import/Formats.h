// The formats that Parley reads, and how a file's is told.

#pragma once

#include "ir/source/Sources.h"

#include <optional>

namespace parley {

enum class SourceFormat : uint8_t { Parley, Z120, Kmc, Mermaid, PlantUml, Mscgen, Markdown };

/// By the file's extension, and for `.msc` and `.txt` by its first tokens.
SourceFormat formatOf(const SourceFile &source);

/// The format of a Markdown block that names this language after its fence.
std::optional<SourceFormat> formatOfLanguage(llvm::StringRef language);

} // namespace parley
