#include "passes/system/symmetry/IndexFlow.h"

namespace parley::symmetry {

IndexFlow::IndexFlow(const System &system, FamilyId family, const Vocabulary &vocabulary,
                     const llvm::DenseSet<TermId> &ownIndexes)
    : system(system), family(family), members(vocabulary.families[family]), ownIndexes(ownIndexes) {
  nodeOf(index);
  for (BodyId body : system.bodies.ids())
    for (const Instruction &instruction : system.bodies[body].code)
      visit(instruction, body);
  classes.compress();
}

bool IndexFlow::tellsMembersApart() const { return namesMember || holdsIndex(number); }

bool IndexFlow::holdsIndex(const Key &key) const {
  auto found = nodes.find(key);
  return found != nodes.end() && classes[found->second] == classes[nodes.at(index)];
}

unsigned IndexFlow::nodeOf(const Key &key) {
  unsigned node = nodes.try_emplace(key, nodes.size()).first->second;
  classes.grow(nodes.size());
  return node;
}

void IndexFlow::flow(TermId term, const Key &place) {
  if (term)
    join(visit(term), place);
}

void IndexFlow::visitConstant(TermId id) {
  const Term &term = system.terms[id];
  Key self = {Place::Term, id.index, 0};
  bool isData = term.type.sort == ValueType::Sort::Data;
  if (ownIndexes.contains(id)) {
    join(self, index);
    namesMember |= !isData;
  } else if (isData && uint32_t(term.value) < members.size) {
    join(self, number);
  } else if (term.type.sort == ValueType::Sort::Process) {
    namesMember |= uint32_t(term.value) - members.first < members.size;
  }
}

IndexFlow::Key IndexFlow::visit(TermId id) {
  const Term &term = system.terms[id];
  Key self = {Place::Term, id.index, 0};
  if (term.variable)
    join(self, {Place::Variable, term.variable.index, 0});
  if (term.kind == Term::Kind::Constant) {
    visitConstant(id);
  } else if (term.kind == Term::Kind::Element) {
    flow(term.left, {Place::Subscript, term.variable.index, 0});
  } else if (term.kind == Term::Kind::Member) {
    flow(term.left, term.family == family ? index : number);
  } else if (term.kind == Term::Kind::Binary || term.kind == Term::Kind::Not) {
    bool isEquality = term.kind == Term::Kind::Binary &&
                      (term.op == Operator::Equal || term.op == Operator::NotEqual);
    Key left = visit(term.left);
    flow(term.right, left);
    if (!isEquality)
      join(left, number);
    join(self, number);
  }
  return self;
}

void IndexFlow::visitAssignment(const Instruction &assignment) {
  Key target = visit(assignment.subject);
  const Term &value = system.terms[assignment.value];
  bool mayBeFiller = value.kind == Term::Kind::Constant &&
                     value.type.sort == ValueType::Sort::Data &&
                     !ownIndexes.contains(assignment.value);
  if (!mayBeFiller)
    flow(assignment.value, target);
}

void IndexFlow::visit(const Instruction &instruction, BodyId body) {
  using Kind = Instruction::Kind;
  if (instruction.kind == Kind::Assign)
    return visitAssignment(instruction);
  // The subject of a call gets its result. Any other is a process, a lock or a resource.
  if (instruction.kind == Kind::Call)
    flow(instruction.subject, {Place::Result, instruction.callee.index, 0});
  else if (instruction.subject)
    visit(instruction.subject);
  flow(instruction.value,
       instruction.kind == Kind::Return ? Key{Place::Result, body.index, 0} : number);
  for (const CodeBlock &block : instruction.blocks)
    flow(block.guard, number);
  for (auto [place, argument] : llvm::enumerate(instruction.arguments)) {
    if (instruction.callee)
      flow(argument,
           {Place::Variable, system.bodies[instruction.callee].parameters[place].index, 0});
    else
      flow(argument, {Place::Field, instruction.signal.index, place});
  }
}

} // namespace parley::symmetry
