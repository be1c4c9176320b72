// A picture of nodes and edges in Graphviz's language.

#pragma once

#include "backend/draw/nodes/NodePicture.h"

namespace parley::draw {

std::string toDot(const NodePicture &picture, const Budget &budget);

} // namespace parley::draw
