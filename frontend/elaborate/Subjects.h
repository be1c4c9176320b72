// The way into the elaboration of each kind of object, for `Context::object`. `scope` binds the
// declaration's parameters. If an error is reported meanwhile, the result is dropped.

#pragma once

#include "frontend/elaborate/Context.h"

namespace parley::elaborate {

/// A chart or graph.
Object::Body elaborateGraph(Context &context, const syntax::Decl &decl, const Scope &scope);
Object::Body elaborateSystem(Context &context, const syntax::Decl &decl, const Scope &scope);
/// A pattern or automaton.
Object::Body elaboratePattern(Context &context, const syntax::Decl &decl);
/// A class, or a pattern in parentheses, or a lone symbol, written as an argument.
Object::Body elaboratePattern(Context &context, const syntax::Expr &expr, const Scope &scope);
Object::Body elaborateNetwork(Context &context, const syntax::Decl &decl);
/// A use of a named formula, whose arguments may be classes; or a formula written in place.
Object::Body elaborateFormula(Context &context, const syntax::Expr &expr, const Scope &scope);

/// Resolves the names in a declaration, whether or not anything uses it. Those of charts and graphs
/// are left to `References`. Throws `LimitPassed`.
void surveyDeclaration(Context &context, const syntax::Decl &decl);

/// The text of a library that ships inside the binary, for `import "name";`.
std::optional<llvm::StringRef> findLibrary(llvm::StringRef name);

} // namespace parley::elaborate
