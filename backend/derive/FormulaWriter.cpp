#include "backend/derive/FormulaWriter.h"

#include <bit>

namespace parley {

size_t FormulaWriter::bitsFor(size_t count) { return count < 2 ? 0 : std::bit_width(count - 1); }

EventNumber FormulaWriter::addNumber(llvm::StringRef name, size_t count) {
  EventNumber number;
  for (size_t bit = 0; bit < bitsFor(count); ++bit)
    number.push_back(formula.variables.add({name.str() + std::to_string(bit), /*isSet=*/true}));
  llvm::append_range(sets, number);
  return number;
}

ClassId FormulaWriter::addClass(std::vector<ClassItem> items) {
  return formula.classes.add({.items = std::move(items)});
}

bool FormulaWriter::is(Part part, bool value) const {
  return formula[part].kind == (value ? Subformula::Kind::True : Subformula::Kind::False);
}

SubformulaId FormulaWriter::chain(Subformula::Kind kind, Parts parts) {
  budget.check();
  bool neutral = kind == Subformula::Kind::And;
  llvm::SmallVector<Part> operands;
  for (Part part : parts) {
    if (is(part, !neutral))
      return part;
    if (formula[part].kind == kind)
      llvm::append_range(operands, formula[part].operands);
    else if (!is(part, neutral))
      operands.push_back(part);
  }
  return operands.size() == 1 ? operands.front() : formula.connective(kind, operands, loc);
}

SubformulaId FormulaWriter::negation(Part part) {
  if (is(part, true) || is(part, false))
    return truth(is(part, false));
  return formula.connective(Subformula::Kind::Not, part, loc);
}

SubformulaId FormulaWriter::implies(Part premise, Part conclusion) {
  if (is(premise, true) || is(conclusion, true))
    return conclusion;
  if (is(premise, false) || is(conclusion, false))
    return negation(premise);
  return formula.connective(Subformula::Kind::Implies, {premise, conclusion}, loc);
}

SubformulaId FormulaWriter::iff(Part left, Part right) {
  if (is(right, true) || is(right, false))
    return is(right, true) ? left : negation(left);
  return formula.connective(Subformula::Kind::Iff, {left, right}, loc);
}

SubformulaId FormulaWriter::relation(Subformula::Kind kind, BinderId x, BinderId y) {
  return formula.relation(kind, x, y, loc);
}

SubformulaId FormulaWriter::quantifier(Subformula::Kind kind, llvm::StringRef name, ClassId domain,
                                       Scoped body) {
  BinderId variable = formula.variables.add({name.str()});
  Part claim = body(variable);
  if (is(claim, kind == Subformula::Kind::Forall))
    return claim;
  return formula.quantifier(kind, variable, domain ? in(variable, domain) : Part(), claim, loc);
}

SubformulaId FormulaWriter::forall(llvm::StringRef name, ClassId domain, Scoped body) {
  return quantifier(Subformula::Kind::Forall, name, domain, body);
}

SubformulaId FormulaWriter::exists(llvm::StringRef name, ClassId domain, Scoped body) {
  return quantifier(Subformula::Kind::Exists, name, domain, body);
}

SubformulaId FormulaWriter::hasValue(BinderId x, llvm::ArrayRef<BinderId> number, uint32_t value) {
  llvm::SmallVector<Part> bits;
  for (auto [bit, set] : llvm::enumerate(number))
    bits.push_back(value >> bit & 1 ? in(x, set) : negation(in(x, set)));
  return all(bits);
}

SubformulaId FormulaWriter::agree(BinderId x, BinderId y, llvm::ArrayRef<BinderId> number) {
  llvm::SmallVector<Part> bits;
  for (BinderId set : number)
    bits.push_back(iff(in(x, set), in(y, set)));
  return all(bits);
}

Formula FormulaWriter::finish(Part body) && {
  for (BinderId set : llvm::reverse(sets))
    body = formula.quantifier(Subformula::Kind::Exists, set, {}, body, loc);
  formula.root = body;
  return std::move(formula);
}

} // namespace parley
