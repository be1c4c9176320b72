// Writes an existential formula: sets of events in front, and first-order claims about them.

#pragma once

#include "ir/logic/Formula.h"
#include "ir/support/Budget.h"

namespace parley {

/// A number for each event, in binary: the sets of the events that have each bit, lowest first.
using EventNumber = llvm::SmallVector<BinderId, 8>;

class FormulaWriter {
public:
  using Part = SubformulaId;
  using Parts = llvm::ArrayRef<Part>;
  using Scoped = llvm::function_ref<Part(BinderId)>;

  explicit FormulaWriter(Budget &budget) : budget(budget) {}

  Budget &budget;
  /// Given to all that is written from now on.
  Loc loc;

  /// How many sets it takes to tell `count` values apart.
  static size_t bitsFor(size_t count);
  EventNumber addNumber(llvm::StringRef name, size_t count);
  ClassId addClass(std::vector<ClassItem> items);

  /// The connectives leave out what `true` and `false` make needless.
  Part truth(bool value) { return formula.truth(value, loc); }
  Part all(Parts parts) { return chain(Subformula::Kind::And, parts); }
  Part any(Parts parts) { return chain(Subformula::Kind::Or, parts); }
  Part negation(Part part);
  Part implies(Part premise, Part conclusion);
  Part iff(Part left, Part right);
  /// Without a class, over all events.
  Part forall(llvm::StringRef name, ClassId domain, Scoped body);
  Part exists(llvm::StringRef name, ClassId domain, Scoped body);

  Part in(BinderId x, ClassId letters) { return formula.inClass(x, letters, loc); }
  Part in(BinderId x, BinderId set) { return relation(Subformula::Kind::InSet, x, set); }
  Part before(BinderId x, BinderId y) { return relation(Subformula::Kind::Before, x, y); }
  Part next(BinderId x, BinderId y) { return relation(Subformula::Kind::Next, x, y); }
  Part message(BinderId x, BinderId y) { return relation(Subformula::Kind::Message, x, y); }
  Part hasValue(BinderId x, llvm::ArrayRef<BinderId> number, uint32_t value);
  Part agree(BinderId x, BinderId y, llvm::ArrayRef<BinderId> number);

  /// Binds the sets in front of `body`.
  Formula finish(Part body) &&;

private:
  bool is(Part part, bool value) const;
  Part chain(Subformula::Kind kind, Parts parts);
  Part relation(Subformula::Kind kind, BinderId x, BinderId y);
  Part quantifier(Subformula::Kind kind, llvm::StringRef name, ClassId domain, Scoped body);

  Formula formula;
  std::vector<BinderId> sets;
};

} // namespace parley
