// Elaborates formulas. The way in for a formula that is used is `elaborateFormula` in Subjects.h.

#pragma once

#include "frontend/elaborate/Context.h"

namespace parley::elaborate {

/// Reports the errors in a declared formula with parameters, even if nothing uses it. One that
/// takes values or processes is left to its uses, as its errors can depend on them, unless
/// `values` has some for it.
void checkOpenFormula(Context &context, const syntax::Decl &decl, const Scope &values = {});

} // namespace parley::elaborate
