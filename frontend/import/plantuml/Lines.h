// A PlantUML file as diagrams, and a diagram as lines without comments.

#pragma once

#include "frontend/import/Importer.h"

namespace parley::plantuml {

/// From a `@startuml` to its `@enduml`.
struct Section {
  /// A slice of the text that was searched.
  llvm::StringRef text;
  /// As in `@startuml Login` or `@startuml(id=Login)`, or empty.
  llvm::StringRef name;
};

/// Leaves out the kinds that begin otherwise, such as `@startgantt`. A text with no `@start` at all
/// is one section.
std::vector<Section> findSections(llvm::StringRef text);

struct Line {
  /// Trimmed, not empty, and without no-break spaces.
  std::string text;
  Loc loc;
  /// Whether `text` matches `loc` byte for byte, as it does unless several lines were joined.
  bool isVerbatim = true;
};

/// The lines of a slice of the file, without `@startuml` and `@enduml`.
std::vector<Line> splitLines(const SourceFile &file, llvm::StringRef slice, Importer &importer);

} // namespace parley::plantuml
