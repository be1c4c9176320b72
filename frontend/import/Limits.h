// The limits on foreign files alone. docs/limits.md lists them for users.

#pragma once

#include "frontend/syntax/Limits.h"

namespace parley::limits {

/// Bytes in a PlantUML or Markdown file, and in what one PlantUML diagram expands to. These are
/// taken apart before their tokens are counted. Images inside Markdown do not count.
constexpr size_t documentSize = size_t(4) << 20;
/// Statements in one Z.120 file.
constexpr size_t z120Statements = 750'000;

// The rest are for all the foreign models of a compilation together. See `ImportTally`.

/// Processes, messages and actions that they add to the vocabulary.
constexpr size_t importedNames = 150'000;
/// Events in the diagrams of Mermaid, PlantUML and mscgen.
constexpr size_t diagramEvents = 1'000'000;
/// Lines that PlantUML's preprocessor runs.
constexpr size_t preprocessedLines = 500'000;
/// Bytes that it reads, computes and writes.
constexpr size_t preprocessedBytes = size_t(64) << 20;

} // namespace parley::limits
