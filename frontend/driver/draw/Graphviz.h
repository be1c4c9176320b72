// Has Graphviz lay out a picture of nodes and edges.

#pragma once

#include "backend/draw/nodes/NodePicture.h"
#include "ir/diagnostics/Diagnostic.h"

namespace parley {

bool hasGraphviz();

/// Whether Graphviz is likely to need no more than a second or so.
bool isQuickToLayOut(const draw::NodePicture &picture);

/// Runs `dot` from the PATH, and gives its SVG, or reports why not. Ends it if the budget runs out.
std::string renderWithGraphviz(const draw::NodePicture &picture, Budget &budget,
                               Diagnostics &diagnostics);

} // namespace parley
