// A sentence of monadic second-order logic over the events of a scenario (Genest, Kuske and
// Muscholl, "A Kleene theorem and model checking algorithms for existentially bounded communicating
// automata", section 2.4). Named formulas are inlined, and quantifiers over data are unrolled.

#pragma once

#include "ir/pattern/LetterClass.h"

namespace parley {

using SubformulaId = Id<struct SubformulaTag>;
using BinderId = Id<struct BinderTag>;
using ClassId = Id<struct FormulaClassTag>;

/// Stands for an event or a set of events. Exactly one quantifier binds it.
struct FormulaVariable {
  std::string name;
  bool isSet = false;
};

struct Subformula {
  enum class Kind : uint8_t {
    True,
    False,
    /// The formula `derived`. Deciders never meet one.
    Reference,
    InClass, ///< `x in classes[letters]`
    InSet,   ///< `x in y`
    Equal,   ///< `x == y`
    Before,  ///< `x < y`
    AtMost,  ///< `x <= y`
    Message, ///< `x -> y`
    Next,    ///< `next(x, y)`
    Not,     ///< One operand.
    And,     ///< One operand or more, and so has `Or`.
    Or,
    Implies, ///< Two operands, and so has `Iff`.
    Iff,
    /// Both bind `x`. The last operand is the body; one before it is the domain, `x in ...`.
    Forall,
    Exists,
  };
  Kind kind = Kind::True;
  Loc loc;
  BinderId x;
  BinderId y;
  ClassId letters;
  /// Earlier subformulas.
  llvm::SmallVector<SubformulaId, 2> operands;
  /// Of a reference, and of the `And` of one operand that replaces it once that formula is built.
  ObjectId derived;

  bool isQuantifier() const { return kind == Kind::Forall || kind == Kind::Exists; }
  SubformulaId body() const { return operands.back(); }
  /// Of a quantifier. None if it ranges over everything.
  SubformulaId domain() const { return operands.size() > 1 ? operands.front() : SubformulaId(); }
};

/// The subformulas under `root` form a tree that is no deeper than `limits::inliningDepth`.
struct Formula {
  Store<SubformulaId, Subformula> parts;
  Store<BinderId, FormulaVariable> variables;
  Store<ClassId, LetterClass> classes;
  /// For each copy of the body of a quantifier over data, its value: `i = 2`.
  llvm::DenseMap<SubformulaId, std::string> instances;
  /// For each inlined body of a named formula, the outermost text that stands for just that body.
  llvm::DenseMap<SubformulaId, Loc> uses;
  SubformulaId root;

  const Subformula &operator[](SubformulaId id) const { return parts[id]; }
  /// Where a subformula stands in the one around it: for an inlined body, that is its use.
  Loc placeOf(SubformulaId id) const { return uses.lookup_or(id, parts[id].loc); }

  SubformulaId truth(bool value, Loc loc = {});
  SubformulaId inClass(BinderId event, ClassId letters, Loc loc = {});
  /// From `InSet` to `Next`.
  SubformulaId relation(Subformula::Kind kind, BinderId x, BinderId y, Loc loc = {});
  /// From `Not` to `Iff`. `And` and `Or` of nothing are true and false.
  SubformulaId connective(Subformula::Kind kind, llvm::ArrayRef<SubformulaId> operands,
                          Loc loc = {});
  /// `domain` may be none.
  SubformulaId quantifier(Subformula::Kind kind, BinderId variable, SubformulaId domain,
                          SubformulaId body, Loc loc = {});
  /// Copies another sentence in, and gives the copy of its root.
  SubformulaId append(const Formula &other);
};

} // namespace parley
