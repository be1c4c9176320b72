// Tells a mistake in a sequence diagram from a line of one of PlantUML's other kinds of diagram.

#pragma once

#include "llvm/ADT/StringRef.h"

namespace parley::plantuml {

/// For a line that a sequence diagram cannot have: whether it looks like one of a class, component,
/// state, activity or other diagram.
bool suggestsOtherKind(llvm::StringRef line);

/// Whether some line of the diagram plainly belongs to another kind, and none to a sequence
/// diagram.
bool isSurelyOtherKind(llvm::StringRef text);

} // namespace parley::plantuml
