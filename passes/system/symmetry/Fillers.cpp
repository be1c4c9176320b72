#include "passes/system/symmetry/Fillers.h"

namespace parley::symmetry {
namespace {

class FillerReplacer {
public:
  FillerReplacer(Symmetric &symmetric, const IndexFlow &flow,
                 const llvm::DenseSet<TermId> &ownIndexes, const Vocabulary &vocabulary)
      : symmetric(symmetric), system(symmetric.system), flow(flow), ownIndexes(ownIndexes),
        vocabulary(vocabulary), family(symmetric.families.back()),
        filler(int32_t(vocabulary.families[family].size)) {}

  bool run() {
    replaceInitialValues();
    for (Body &body : system.bodies)
      for (Instruction &instruction : body.code)
        replaceAssigned(instruction);
    if (!hasFillers)
      return true;
    if (hasOtherValues || !allRangesAreExact() || someReceiveCompares())
      return false;
    for (VariableId variable : indexVariables())
      system.variables[variable].type.data.high = filler;
    guardComparisons();
    return true;
  }

private:
  std::vector<VariableId> indexVariables() const {
    std::vector<VariableId> variables;
    for (auto [variable, owner] : symmetric.indexVariables)
      if (owner == family)
        variables.push_back(variable);
    return variables;
  }

  /// Gives what to store instead of a constant.
  int32_t replace(int32_t value) {
    bool isIndex = value >= 0 && value < filler;
    (isIndex ? hasFillers : hasOtherValues) = true;
    return isIndex ? filler : value;
  }

  void replaceInitialValues() {
    for (VariableId id : indexVariables())
      if (Variable &variable = system.variables[id]; variable.isShared())
        variable.initial = replace(variable.initial);
  }

  bool isCommonConstant(TermId term) const {
    return system.terms[term].kind == Term::Kind::Constant && !ownIndexes.contains(term);
  }

  void replaceAssigned(Instruction &instruction) {
    if (instruction.kind == Instruction::Kind::Assign && flow.isIndex(instruction.subject) &&
        isCommonConstant(instruction.value)) {
      Term constant = system.terms[instruction.value];
      constant.value = replace(constant.value);
      instruction.value = system.terms.add(constant);
    }
    // Passed as an argument, the family's size would be taken for the filler.
    for (TermId argument : instruction.arguments)
      hasOtherValues |= flow.isIndex(argument) && isCommonConstant(argument);
  }

  /// Then a filler is out of range in a message, an action and a result, and no other value is
  /// let into a variable by making room for it.
  bool allRangesAreExact() const {
    auto isExact = [&](Type type) { return type.low == 0 && type.high == filler - 1; };
    for (VariableId variable : indexVariables())
      if (!isExact(system.variables[variable].type.data))
        return false;
    for (auto [field, owner] : symmetric.indexFields)
      if (owner == family && !isExact(vocabulary.signals[field.first].fields[field.second].type))
        return false;
    return llvm::all_of(system.bodies.ids(), [&](BodyId body) {
      const std::optional<ValueType> &result = system.bodies[body].result;
      return !result || !flow.returnsIndex(body) || isExact(result->data);
    });
  }

  /// A receive that asks for a value out of range is no error; it just takes nothing.
  bool someReceiveCompares() const {
    auto isCompared = [&](TermId argument) {
      Term::Kind kind = system.terms[argument].kind;
      return flow.isIndex(argument) &&
             (kind == Term::Kind::Variable || kind == Term::Kind::Element);
    };
    for (const Body &body : system.bodies)
      for (const Instruction &instruction : body.code)
        if (instruction.kind == Instruction::Kind::Receive &&
            llvm::any_of(instruction.arguments, isCompared))
          return true;
    return false;
  }

  /// Compares the members instead of their indexes, as the filler has none.
  void guardComparisons() {
    for (uint32_t index = 0, count = system.terms.size(); index < count; ++index) {
      Term comparison = system.terms[TermId(index)];
      if (comparison.kind != Term::Kind::Binary || !flow.isIndex(comparison.left))
        continue;
      for (TermId *side : {&comparison.left, &comparison.right})
        *side = system.terms.add({.kind = Term::Kind::Member,
                                  .type = {ValueType::Sort::Process},
                                  .family = family,
                                  .left = *side});
      system.terms[TermId(index)] = comparison;
    }
  }

  Symmetric &symmetric;
  System &system;
  const IndexFlow &flow;
  const llvm::DenseSet<TermId> &ownIndexes;
  const Vocabulary &vocabulary;
  FamilyId family;
  int32_t filler;
  bool hasFillers = false;
  /// Some constant outside the family is stored or passed where indexes are.
  bool hasOtherValues = false;
};

} // namespace

bool replaceFillers(Symmetric &symmetric, const IndexFlow &flow,
                    const llvm::DenseSet<TermId> &ownIndexes, const Vocabulary &vocabulary) {
  return FillerReplacer(symmetric, flow, ownIndexes, vocabulary).run();
}

} // namespace parley::symmetry
