// Finds the row of the table of checks that a call means.

#include "frontend/elaborate/Context.h"

#include "frontend/elaborate/pattern/Patterns.h"
#include "ir/checks/Operation.h"
#include "ir/support/Text.h"

namespace parley::elaborate {
namespace {

using Rows = llvm::SmallVector<const Operation *>;

/// The signature letters that an object of the kind fits.
llvm::StringRef lettersFor(ObjectKind kind) {
  static constexpr llvm::StringLiteral letters[] = {"GA", "SA", "F", "PC", "N"};
  return letters[size_t(kind)];
}

/// What the rows take as the argument at `index`: "a graph or a system".
std::string describeParameter(const Rows &rows, size_t index) {
  std::vector<std::string> kinds;
  for (ObjectKind kind : {ObjectKind::Graph, ObjectKind::System, ObjectKind::Formula,
                          ObjectKind::Pattern, ObjectKind::Network}) {
    auto takes = [&](const Operation *row) {
      return lettersFor(kind).contains(row->parameter(index));
    };
    if (llvm::any_of(rows, takes))
      kinds.push_back("a " + spell(kind).str());
  }
  return rows.front()->parameter(index) == 'C' ? "a thread class" : listOf(kinds, "or");
}

void reportUnknownOperation(Context &context, syntax::Name name, bool isCheck) {
  std::vector<llvm::StringRef> candidates;
  for (const Operation &row : allOperations()) {
    if (row.isCheck() == isCheck) {
      candidates.push_back(row.name);
    } else if (row.name == name.text) {
      const char *mistake = isCheck ? " makes an object; it is not a check"
                                    : " is a check, so it can only follow 'assert'";
      context.diagnostics.report(Code::TypeMismatch, name.loc, quote(name.text) + mistake);
      return;
    }
  }
  if (!isCheck && context.wantsSuggestions())
    llvm::append_range(candidates, context.entities.keys());
  context.diagnostics
      .report(Code::UnknownName, name.loc,
              (isCheck ? "unknown check " : "unknown model ") + quote(name.text))
      .suggestName(name.text, candidates);
}

Rows rowsFor(Context &context, const syntax::Expr &call, bool isCheck) {
  Rows rows;
  std::vector<std::string> usages;
  for (const Operation &row : allOperations()) {
    if (row.name != call.name.text || row.isCheck() != isCheck)
      continue;
    context.noteUse(call.name, Use::Kind::Operation);
    usages.push_back(row.usage());
    if (row.acceptsCount(call.operands.size()))
      rows.push_back(&row);
  }
  if (usages.empty())
    reportUnknownOperation(context, call.name, isCheck);
  else if (rows.empty())
    context.diagnostics.report(Code::Arguments, call.loc,
                               quote(call.name.text) + " does not take " +
                                   countOf(call.operands.size(), "argument") + "; write " +
                                   listOf(usages, "or"));
  return rows;
}

std::optional<Argument> boundArgument(Context &context, const syntax::Expr &expr,
                                      const Scope &scope) {
  std::optional<int32_t> bound = context.integer(expr, scope);
  if (!bound || *bound >= 0)
    return bound;
  context.diagnostics.report(Code::OutOfRange, expr.loc, "a bound cannot be negative");
  return std::nullopt;
}

/// Elaborates the argument at `index`, and keeps the rows that it fits.
std::optional<Argument> argumentFor(Context &context, Rows &rows, const syntax::Expr &call,
                                    size_t index, const Scope &scope) {
  const syntax::Expr &expr = call.operands[index];
  if (rows.front()->parameter(index) == 'k')
    return boundArgument(context, expr, scope);
  if (rows.front()->parameter(index) == 'p')
    return context.process(expr, scope);
  std::optional<ObjectId> id = context.object(expr, scope);
  if (!id)
    return std::nullopt;

  const Object &object = context.module[*id];
  Rows fitting;
  for (const Operation *row : rows)
    if (lettersFor(object.kind).contains(row->parameter(index)))
      fitting.push_back(row);
  if (fitting.empty()) {
    context.diagnostics.report(Code::TypeMismatch, expr.loc,
                               quote(call.name.text) + " needs " + describeParameter(rows, index) +
                                   " here, but " + quote(object.name) + " is a " +
                                   spell(object.kind));
    return std::nullopt;
  }
  rows = fitting;
  return *id;
}

} // namespace

std::optional<Application> Context::application(const syntax::Expr &call, bool isCheck,
                                                const Scope &scope) {
  if (call.kind != syntax::Expr::Kind::Call) {
    diagnostics.report(Code::TypeMismatch, call.loc, "expected a check, such as 'safe(G)'");
    return std::nullopt;
  }
  Nested nested(*this, call.loc);
  Rows rows = rowsFor(*this, call, isCheck);
  if (rows.empty())
    return std::nullopt;
  Application result;
  for (size_t index = 0; index < call.operands.size(); ++index)
    if (std::optional<Argument> argument = argumentFor(*this, rows, call, index, scope))
      result.arguments.push_back(*argument);
  if (result.arguments.size() != call.operands.size())
    return std::nullopt;
  result.operation = rows.front();
  return checkLetters(*this, result, call) ? std::optional(result) : std::nullopt;
}

} // namespace parley::elaborate
