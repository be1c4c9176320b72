// Whether a block of Mermaid or PlantUML is a sequence diagram, and not one of their other kinds.

#pragma once

#include <string>

namespace parley {

struct Recognition {
  bool isSequenceDiagram = false;
  /// If it is none, but may have been meant as one: the line that stands in the way.
  std::string obstacle;
};

} // namespace parley
