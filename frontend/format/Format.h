// Lays out Parley source. Only the white space between tokens changes.

#pragma once

#include "ir/diagnostics/Diagnostic.h"
#include "ir/source/Sources.h"
#include "ir/support/Budget.h"

namespace parley {

/// Call it on a stack of `limits::stackSize`. Gives nothing, and reports why, if the file does not
/// parse. Lines end as the file's last line does.
std::optional<std::string> formatSource(const SourceFile &source, Diagnostics &diagnostics,
                                        const Budget &budget = noBudget);

} // namespace parley
