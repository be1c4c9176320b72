#include "ir/system/Evaluator.h"

#include "ir/support/Budget.h"
#include "ir/support/Limits.h"
#include "ir/support/Text.h"

namespace parley {

int32_t TermEvaluator::evaluate(TermId id) const {
  const Term &term = system.terms[id];
  switch (term.kind) {
  case Term::Kind::Constant:
    return term.value;
  case Term::Kind::Variable:
  case Term::Kind::Element:
    return read(term);
  case Term::Kind::Member: {
    const Family &family = vocabulary.families[term.family];
    return family.first + indexInto(family.name, family.size, term.left);
  }
  case Term::Kind::Not:
    return !evaluate(term.left);
  case Term::Kind::Binary:
    return combine(term);
  case Term::Kind::Any:
  case Term::Kind::Bind:
    return Operands::any;
  case Term::Kind::At:
    return isAt(ProcessId(term.value), term.mark);
  }
  llvm_unreachable("every kind of term is handled");
}

int32_t TermEvaluator::read(const Term &place) const {
  const Variable &variable = system.variables[place.variable];
  uint32_t slot = slotOf(place);
  if (!variable.isShared())
    return localsOf(variable.body)[slot];
  if (accesses && !accesses->writes.contains(slot))
    accesses->reads.insert(slot);
  return shared[slot];
}

int32_t TermEvaluator::combine(const Term &term) const {
  int32_t left = evaluate(term.left);
  if (isLogical(term.op) && apply(term.op, left, 0) == apply(term.op, left, 1))
    return *apply(term.op, left, 0);
  int32_t right = evaluate(term.right);
  if (std::optional<int64_t> result = apply(term.op, left, right))
    return *result;
  if (right == 0)
    throw Fault{term.loc, "division by zero"};
  throw Fault{term.loc,
              "the result is past the largest integer, " + std::to_string(limits::integer)};
}

int32_t TermEvaluator::evaluateFor(ValueType type, llvm::StringRef name, TermId term) const {
  int32_t value = evaluate(term);
  checkRange(type, name, value, system.terms[term].loc);
  return value;
}

void TermEvaluator::checkRange(ValueType type, llvm::StringRef name, int32_t value, Loc loc) const {
  if (!type.contains(value))
    throw Fault{loc, std::to_string(value) + " is outside the range " +
                         vocabulary.spell(type.data) + " of " + quote(name)};
}

uint32_t TermEvaluator::slotOf(const Term &place) const {
  const Variable &variable = system.variables[place.variable];
  if (place.kind != Term::Kind::Element)
    return variable.slot;
  return variable.slot + indexInto(variable.name, variable.length, place.left);
}

uint32_t TermEvaluator::indexInto(llvm::StringRef name, uint32_t size, TermId index) const {
  int32_t value = evaluate(index);
  if (value >= 0 && uint32_t(value) < size)
    return value;
  throw Fault{system.terms[index].loc, "index " + std::to_string(value) + " is outside " +
                                           quote(name) + ", whose indexes are 0.." +
                                           std::to_string(int64_t(size) - 1)};
}

} // namespace parley
