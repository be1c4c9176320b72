#include "passes/system/Shape.h"

namespace parley {

void Shape::addNumbers(std::initializer_list<int64_t> more) { llvm::append_range(numbers, more); }

void Shape::add(const Body &body, PointId point, llvm::function_ref<uint32_t(PointId)> nameOf) {
  const Instruction &instruction = body.code[point];
  addNumbers({uint8_t(instruction.kind), instruction.readSide, instruction.signal.index,
              instruction.callee.index, instruction.handle.index});
  for (PointId target : {instruction.next, instruction.otherwise})
    numbers.push_back(target ? nameOf(target) : target.index);
  addTerm(instruction.subject);
  addTerm(instruction.value);

  numbers.push_back(instruction.arguments.size());
  for (TermId argument : instruction.arguments)
    addTerm(argument);
  numbers.push_back(instruction.blocks.size());
  for (const CodeBlock &block : instruction.blocks) {
    addNumbers({block.begin.index - point.index, block.end.index - point.index});
    numbers.push_back(nameOf(block.entry));
    addTerm(block.guard);
  }
  numbers.push_back(instruction.marks.size());
  for (MarkId mark : instruction.marks)
    numbers.push_back(mark.index);
  numbers.push_back(instruction.live.size());
  for (VariableId live : instruction.live)
    addVariable(live);
}

void Shape::addTerm(TermId id) {
  numbers.push_back(bool(id));
  if (!id)
    return;
  const Term &term = system.terms[id];
  addNumbers({uint8_t(term.kind), uint8_t(term.op), uint8_t(term.type.sort), term.family.index});
  if (term.kind == Term::Kind::Constant)
    constants.push_back(id);
  if (term.variable)
    addVariable(term.variable);
  addTerm(term.left);
  addTerm(term.right);
}

void Shape::addVariable(VariableId id) {
  const Variable &variable = system.variables[id];
  // A handle has no slot to be known by.
  bool isHandle = variable.type.sort == ValueType::Sort::Thread;
  uint32_t name = isHandle ? id.index : ordinals.try_emplace(id, ordinals.size()).first->second;
  addNumbers({variable.isShared(), name, variable.slot, variable.length,
              uint8_t(variable.type.sort), variable.type.data.low, variable.type.data.high});
}

} // namespace parley
