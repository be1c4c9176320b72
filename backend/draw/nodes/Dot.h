// A picture of nodes and edges in Graphviz's language.

#pragma once

#include "backend/draw/nodes/NodePicture.h"

#include "llvm/Support/raw_ostream.h"

namespace parley::draw {

void writeDot(const NodePicture &picture, Budget &budget, llvm::raw_ostream &out);

} // namespace parley::draw
