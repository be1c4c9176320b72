// Breaks pieces into lines. An item that was written on one line stays there if it fits. In any
// other, each block has an item on each line. Other line breaks are the author's, and are kept.

#pragma once

#include "frontend/format/Lines.h"
#include "frontend/format/Pieces.h"

namespace parley::format {

/// `source` is the text that the pieces are slices of.
std::vector<Line> layOut(llvm::ArrayRef<Piece> pieces, llvm::StringRef source,
                         const Budget &budget);

} // namespace parley::format
