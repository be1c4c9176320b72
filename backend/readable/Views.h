// A product whose views share no action can often be written with the views themselves, which is
// far shorter than their interleavings: one after the other if they have no process in common, and
// in a `par` if they have no loop.

#pragma once

#include "backend/checks/Query.h"
#include "backend/readable/Outline.h"

namespace parley::readable {

/// Gives nothing for any other product. The statements have no references. Throws `Undecided`.
std::optional<outline::Block> outlineOfViews(ObjectId product, const Query &query);

} // namespace parley::readable
