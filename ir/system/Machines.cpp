#include "ir/system/Machines.h"

namespace parley {
namespace {

class MachineBuilder {
public:
  MachineBuilder(const Machine &machine, const Vocabulary &vocabulary, System &system)
      : machine(machine), vocabulary(vocabulary), system(system) {}

  Body build() {
    body.loc = machine.loc;
    body.process = machine.process;
    size_t size = 0;
    for (const Nfa::StateData &state : machine.automaton.states) {
      entries.emplace_back(size);
      size += waysOut(state) + (waysOut(state) != 1);
    }
    for (State state = 0; state < machine.automaton.size(); ++state)
      addState(state);
    return std::move(body);
  }

private:
  static size_t waysOut(const Nfa::StateData &state) {
    return state.moves.size() + state.accepting;
  }

  void addState(State state) {
    const Nfa::StateData &data = machine.automaton.states[state];
    Loc loc = data.moves.empty() || !data.moves[0].loc ? machine.loc : data.moves[0].loc;
    if (waysOut(data) != 1) {
      Instruction choice = {.kind = Instruction::Kind::Choose, .loc = loc};
      for (size_t way = 1; way <= waysOut(data); ++way) {
        PointId begin(body.code.size() + way);
        choice.blocks.push_back({begin, PointId(begin.index + 1), begin});
      }
      body.code.add(std::move(choice));
    }
    for (auto [index, move] : llvm::enumerate(data.moves)) {
      Instruction instruction = instructionFor(move);
      int32_t tag = machine.tags.empty() ? Machine::noTag : machine.tags[state][index];
      if (tag != Machine::noTag)
        instruction.value = constant({.data = Type::range(tag, tag)}, tag, instruction.loc);
      body.code.add(std::move(instruction));
    }
    if (data.accepting)
      body.code.add({.kind = Instruction::Kind::End, .loc = loc, .marks = endMarks(state)});
  }

  std::vector<MarkId> endMarks(State state) {
    if (machine.endLabels.empty() || machine.endLabels[state].empty())
      return {};
    MarkId known = system.findMark(machine.endLabels[state]);
    return {known ? known : system.marks.add(machine.endLabels[state])};
  }

  Instruction instructionFor(const Move &move) {
    static constexpr Instruction::Kind kinds[] = {
        Instruction::Kind::Send, Instruction::Kind::Receive, Instruction::Kind::Do};
    const Event &event = vocabulary.events[EventId(move.letter)];
    const Label &label = vocabulary.labels[event.label];
    Loc loc = move.loc ? move.loc : machine.loc;
    Instruction instruction = {.kind = kinds[size_t(event.kind)],
                               .loc = loc,
                               .next = entries[move.target],
                               .signal = label.signal};
    if (event.peer)
      instruction.subject = constant({ValueType::Sort::Process}, event.peer.index, loc);
    for (auto [field, value] : llvm::zip(vocabulary.signals[label.signal].fields, label.values))
      instruction.arguments.push_back(constant({.data = field.type}, value, loc));
    return instruction;
  }

  TermId constant(ValueType type, int32_t value, Loc loc) {
    return system.terms.add({.type = type, .loc = loc, .value = value});
  }

  const Machine &machine;
  const Vocabulary &vocabulary;
  System &system;
  Body body;
  /// By state.
  std::vector<PointId> entries;
};

} // namespace

System buildSystem(llvm::ArrayRef<Machine> machines, const Vocabulary &vocabulary) {
  System system;
  for (const Machine &machine : machines)
    system.processes.push_back(
        system.bodies.add(MachineBuilder(machine, vocabulary, system).build()));
  llvm::sort(system.processes, [&](BodyId left, BodyId right) {
    return system.bodies[left].process < system.bodies[right].process;
  });
  analyze(system);
  return system;
}

} // namespace parley
