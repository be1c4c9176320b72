// Where the indexes of one family flow. Places that exchange values, or are compared, fall into one
// class; the class of interest is that of the family's subscripts.

#pragma once

#include "ir/system/System.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/IntEqClasses.h"

#include <map>

namespace parley::symmetry {

class IndexFlow {
public:
  /// `ownIndexes` are as `findOwnIndexes` gives them.
  IndexFlow(const System &system, FamilyId family, const Vocabulary &vocabulary,
            const llvm::DenseSet<TermId> &ownIndexes);

  /// Whether the code computes with an index, or names a member or an index other than its own. To
  /// assign a constant to a variable does not count.
  bool tellsMembersApart() const;

  bool isIndex(TermId term) const { return holdsIndex({Place::Term, term.index, 0}); }
  bool holdsIndexes(VariableId variable) const {
    return holdsIndex({Place::Variable, variable.index, 0});
  }
  bool hasIndexSubscripts(VariableId array) const {
    return holdsIndex({Place::Subscript, array.index, 0});
  }
  bool holdsIndexes(SignalId signal, uint32_t field) const {
    return holdsIndex({Place::Field, signal.index, field});
  }
  bool returnsIndex(BodyId body) const { return holdsIndex({Place::Result, body.index, 0}); }

private:
  enum class Place : uint8_t { Index, Number, Term, Variable, Subscript, Field, Result };
  using Key = std::tuple<Place, uint32_t, uint32_t>;
  static constexpr Key index = {Place::Index, 0, 0};
  /// The class of all values whose size or order matters.
  static constexpr Key number = {Place::Number, 0, 0};

  bool holdsIndex(const Key &key) const;
  unsigned nodeOf(const Key &key);
  void join(const Key &first, const Key &second) { classes.join(nodeOf(first), nodeOf(second)); }
  void flow(TermId term, const Key &place);
  Key visit(TermId id);
  void visitConstant(TermId id);
  void visit(const Instruction &instruction, BodyId body);
  void visitAssignment(const Instruction &assignment);

  const System &system;
  FamilyId family;
  const Family &members;
  const llvm::DenseSet<TermId> &ownIndexes;
  std::map<Key, unsigned> nodes;
  llvm::IntEqClasses classes;
  bool namesMember = false;
};

} // namespace parley::symmetry
