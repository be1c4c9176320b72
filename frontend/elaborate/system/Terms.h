// Checks the types of a system's expressions, and turns them into terms.

#pragma once

#include "frontend/elaborate/Context.h"
#include "frontend/elaborate/system/Locals.h"
#include "ir/support/Limits.h"
#include "ir/system/System.h"

#include "llvm/ADT/StringSet.h"

namespace parley::elaborate {

constexpr ValueType boolType = {};
constexpr ValueType integerType = {.data = {Type::Kind::Int, -limits::integer, limits::integer}};
constexpr ValueType processType = {ValueType::Sort::Process};
constexpr ValueType lockType = {ValueType::Sort::Lock};
constexpr ValueType resourceType = {ValueType::Sort::Resource};

/// What `final` may name in the body of a process.
struct Exports {
  llvm::StringMap<VariableId> variables;
  llvm::StringMap<Loc> labels;
};

/// A function that gives nothing has reported why, unless the code is `unreachable`.
class TermBuilder {
public:
  TermBuilder(Context &context, System &system, Locals &locals)
      : context(context), system(system), locals(locals) {}

  /// Set inside `final` only.
  const llvm::DenseMap<BodyId, Exports> *exports = nullptr;
  /// Set in code that a constant condition rules out. There a type with no value is no error.
  bool unreachable = false;

  /// Checks the kind of the value. Its range is checked when it runs.
  TermId build(const syntax::Expr &expr, ValueType type);
  /// The target of an assignment.
  TermId place(const syntax::Expr &expr);
  /// Reports a mismatch, and then gives none.
  TermId expect(TermId term, ValueType type);
  /// The family of `Worker[...]`, if that is an indexed one of processes. Reports nothing.
  FamilyId processFamily(const syntax::Expr &expr);

  TermId add(Term term);
  TermId constant(ValueType type, int32_t value, Loc loc);
  TermId use(VariableId variable, Loc loc);
  TermId negation(TermId operand, Loc loc);
  TermId binary(Operator op, TermId left, TermId right, Loc loc);
  /// `and` or `or` of any number of operands, as a balanced tree.
  TermId connect(Operator op, llvm::ArrayRef<TermId> operands, Loc loc);

  std::optional<int32_t> constantValue(TermId term) const;
  /// The first shared variable in the term, or null. Valid until a term is added.
  const Term *findShared(TermId term) const;

  /// Reports a variable in an expression that must be constant.
  bool checkStatic(const syntax::Expr &expr);
  /// The values that `name in domain` ranges over.
  std::optional<Type> domain(const syntax::TypeExpr &type);
  /// A variable of this type, yet to be added to the system.
  std::optional<Variable> variable(syntax::Name name, const syntax::TypeExpr &type);

private:
  TermId fail(Code code, Loc loc, const llvm::Twine &message);
  std::nullopt_t failRange(Loc loc, const llvm::Twine &message);
  std::optional<int32_t> staticInteger(const syntax::Expr &expr);
  std::string describe(ValueType type) const;
  TermId infer(const syntax::Expr &expr, llvm::StringRef what = "name");
  TermId named(const syntax::Expr &expr, llvm::StringRef what);
  TermId constant(Value value, const syntax::Expr &expr);
  TermId access(VariableId id, const syntax::Expr *index, Loc loc);
  TermId member(FamilyId id, const syntax::Expr &expr);
  TermId operation(const syntax::Expr &expr);
  TermId quantifier(const syntax::Expr &expr);
  TermId exported(const syntax::Expr &expr);

  Context &context;
  System &system;
  Locals &locals;
};

} // namespace parley::elaborate
