// A witness as a sequence diagram that can be written as SVG.

#pragma once

#include "backend/draw/sequence/Sequence.h"
#include "frontend/driver/render/Rows.h"

namespace parley {

/// Has one item for each row. `rows` are those of `witness`.
draw::Sequence sequenceOf(const Rows &rows, const Witness &witness, const Vocabulary &vocabulary);

} // namespace parley
