#include "passes/system/symmetry/Alike.h"

namespace parley::symmetry {
namespace {

/// All that decides what a body does, as numbers, with its constants set aside.
class Shape {
public:
  Shape(const System &system, const Body &body) : system(system) {
    add(body.frameSize, body.code.size());
    for (const Instruction &instruction : body.code)
      addInstruction(instruction);
  }

  std::vector<int64_t> numbers;
  std::vector<TermId> constants;

private:
  template <typename... Numbers>
  void add(Numbers... more) {
    (numbers.push_back(int64_t(more)), ...);
  }

  void addInstruction(const Instruction &instruction) {
    add(instruction.kind, instruction.readSide, instruction.next.index, instruction.otherwise.index,
        instruction.signal.index, instruction.callee.index);
    add(instruction.arguments.size(), instruction.blocks.size(), instruction.live.size());
    addTerm(instruction.subject);
    addTerm(instruction.value);
    for (TermId argument : instruction.arguments)
      addTerm(argument);
    for (const CodeBlock &block : instruction.blocks) {
      add(block.begin.index, block.end.index, block.entry.index);
      addTerm(block.guard);
    }
    for (VariableId live : instruction.live)
      addVariable(live);
  }

  void addTerm(TermId id) {
    add(bool(id));
    if (!id)
      return;
    const Term &term = system.terms[id];
    add(term.kind, term.op, term.type.sort, term.family.index);
    if (term.kind == Term::Kind::Constant)
      constants.push_back(id);
    if (term.variable)
      addVariable(term.variable);
    addTerm(term.left);
    addTerm(term.right);
  }

  void addVariable(VariableId id) {
    const Variable &variable = system.variables[id];
    add(variable.isShared(), ordinals.try_emplace(id, ordinals.size()).first->second);
    add(variable.slot, variable.length, variable.type.sort, variable.type.data.low,
        variable.type.data.high);
  }

  const System &system;
  llvm::DenseMap<VariableId, uint32_t> ordinals;
};

} // namespace

std::optional<llvm::DenseSet<TermId>> findOwnIndexes(const System &system, const Family &family) {
  std::optional<Shape> first;
  std::vector<std::vector<TermId>> constantsOfMember;
  for (uint32_t member = 0; member < family.size; ++member) {
    BodyId body = system.bodyOf(ProcessId(family.first + member));
    if (!body)
      return std::nullopt;
    Shape shape(system, system.bodies[body]);
    constantsOfMember.push_back(shape.constants);
    if (!first)
      first.emplace(std::move(shape));
    else if (shape.numbers != first->numbers)
      return std::nullopt;
  }

  llvm::DenseSet<TermId> own;
  std::vector<TermId> common;
  for (size_t place = 0; place < constantsOfMember.front().size(); ++place) {
    auto valueIn = [&](size_t member) {
      return system.terms[constantsOfMember[member][place]].value;
    };
    bool isOwn = valueIn(0) != valueIn(1);
    for (size_t member = 0; member < family.size; ++member) {
      if (valueIn(member) != (isOwn ? int32_t(member) : valueIn(0)))
        return std::nullopt;
      if (isOwn)
        own.insert(constantsOfMember[member][place]);
      else
        common.push_back(constantsOfMember[member][place]);
    }
  }
  // One term may stand in several places.
  if (llvm::any_of(common, [&](TermId term) { return own.contains(term); }))
    return std::nullopt;
  return own;
}

} // namespace parley::symmetry
