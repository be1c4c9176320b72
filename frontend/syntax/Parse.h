// Parley text to its syntax tree. The text must be UTF-8.

#pragma once

#include "frontend/syntax/Decl.h"
#include "ir/diagnostics/Diagnostic.h"
#include "ir/source/Sources.h"
#include "ir/support/Budget.h"

namespace parley::syntax {

/// Reports every syntax error, and keeps the statements and declarations around them. A `Broken`
/// declaration without a name stands for any number of lost ones, such as those of an import.
/// So that no error follows from another, a declaration that has lost a part which the rest may
/// depend on is `Broken` as a whole, unless `keepsDamaged`.
File parseFile(const SourceFile &source, Diagnostics &diagnostics, const Budget &budget = noBudget,
               bool keepsDamaged = false);

/// The whole text as one expression, as `parley show` takes it.
std::optional<Expr> parseExpression(const SourceFile &source, Diagnostics &diagnostics);
/// The same for `-D`, where `(a * b)` is no pattern.
std::optional<Expr> parseValue(const SourceFile &source, Diagnostics &diagnostics);

/// The whole text as what follows `assert`, with or without a semicolon.
std::optional<Assert> parseClaim(const SourceFile &source, Diagnostics &diagnostics);

} // namespace parley::syntax
