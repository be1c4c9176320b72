// The limits on foreign files alone. docs/limits.md lists them for users.

#pragma once

#include "frontend/syntax/Limits.h"

namespace parley::limits {

/// Bytes in a PlantUML or Markdown file, and in what one PlantUML diagram expands to. These are
/// taken apart before their tokens are counted.
constexpr size_t documentSize = size_t(16) << 20;
/// Events in one diagram of Mermaid, PlantUML or mscgen.
constexpr size_t diagramEvents = 1'000'000;
/// Lines that PlantUML's preprocessor runs for one diagram.
constexpr size_t preprocessedLines = 500'000;
/// Bytes that it reads, computes and writes for one diagram.
constexpr size_t preprocessedBytes = size_t(64) << 20;

} // namespace parley::limits
