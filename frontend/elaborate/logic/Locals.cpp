#include "frontend/elaborate/logic/Locals.h"

#include "ir/support/Text.h"

namespace parley::elaborate {

using syntax::Expr;

llvm::StringRef FormulaLocal::describe() const {
  static constexpr llvm::StringLiteral phrases[] = {"an event", "a set of events", "a class"};
  return phrases[size_t(kind)];
}

void FormulaLocals::enter(FormulaLocal local) { entries.push_back({local.name.text, local}); }

void FormulaLocals::enter(syntax::Name name, Value value) {
  entries.push_back({name.text, std::nullopt});
  scope.push_back({name.text, value, name.loc});
}

void FormulaLocals::leave() {
  if (!entries.back().local)
    scope.pop_back();
  entries.pop_back();
}

const FormulaLocal *FormulaLocals::find(llvm::StringRef name) const {
  for (const Entry &entry : llvm::reverse(entries))
    if (entry.name == name)
      return entry.local ? &*entry.local : nullptr;
  return nullptr;
}

const FormulaLocal *FormulaLocals::find(const Expr &expr) const {
  const FormulaLocal *local = expr.kind == Expr::Kind::Name ? find(expr.name.text) : nullptr;
  if (local)
    context.noteUse(expr.name, local->name.loc);
  return local;
}

std::vector<llvm::StringRef> FormulaLocals::names() const {
  std::vector<llvm::StringRef> all;
  all.reserve(entries.size());
  for (const Entry &entry : entries)
    all.push_back(entry.name);
  return all;
}

std::vector<ClassBinding> FormulaLocals::classesIn(const syntax::Class &letters,
                                                   const Formula &formula) const {
  std::vector<ClassBinding> bindings;
  for (const syntax::ClassItem &item : letters.items) {
    const FormulaLocal *local = item.name ? find(item.name->text) : nullptr;
    if (!local || local->kind != FormulaLocal::Kind::Class)
      continue;
    context.noteUse(*item.name, local->name.loc);
    bindings.push_back({item.name->text, formula.classes[local->letters]});
  }
  return bindings;
}

bool FormulaLocals::checkOnlyValues(const Expr &expr) const {
  bool usesName = expr.kind == Expr::Kind::Name || expr.kind == Expr::Kind::Index;
  if (const FormulaLocal *local = usesName ? find(expr.name.text) : nullptr) {
    reportMisuse(*local, expr.name.loc, "a value");
    return false;
  }
  return llvm::all_of(expr.operands, [&](const Expr &operand) { return checkOnlyValues(operand); });
}

bool FormulaLocals::checkOnlyValues(const syntax::EventItem &event) const {
  auto isValue = [&](const Expr &expr) { return checkOnlyValues(expr); };
  return isValue(event.process) && (!event.peer || isValue(*event.peer)) &&
         (!event.signal || llvm::all_of(event.signal->arguments, isValue));
}

bool FormulaLocals::checkOnlyValues(const syntax::Class &letters) const {
  return llvm::all_of(letters.items, [&](const syntax::ClassItem &item) {
    const FormulaLocal *local = item.name ? find(item.name->text) : nullptr;
    if (local && local->kind != FormulaLocal::Kind::Class) {
      reportMisuse(*local, item.name->loc, "a class");
      return false;
    }
    return !item.event || checkOnlyValues(*item.event);
  });
}

void FormulaLocals::reportMisuse(const FormulaLocal &local, Loc use, llvm::StringRef wanted) const {
  std::string name = quote(local.name.text);
  context.diagnostics
      .report(Code::TypeMismatch, use, name + " is " + local.describe() + ", not " + wanted)
      .note(local.name.loc, name + " is bound here");
}

} // namespace parley::elaborate
