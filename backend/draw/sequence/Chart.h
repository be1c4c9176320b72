// The sequence diagram of a chart or graph.

#pragma once

#include "backend/draw/sequence/Sequence.h"
#include "backend/readable/Outline.h"

namespace parley::draw {

/// `block` is an outline of `graph`, which need not be safe. A part of it that does not nest
/// becomes a frame of named sections, each of which says where it leads.
Sequence sequenceOf(const outline::Block &block, const Graph &graph, const Vocabulary &vocabulary,
                    Budget &budget);

} // namespace parley::draw
