#include "backend/readable/code/StepMachine.h"

#include "backend/automata/Minimize.h"
#include "backend/readable/words/Shrink.h"
#include "ir/system/Spell.h"

namespace parley::readable {
namespace {

using Kind = Instruction::Kind;

bool isMove(const Instruction &instruction) {
  return llvm::is_contained({Kind::Send, Kind::Receive, Kind::Do}, instruction.kind);
}

/// Whether the code is as `buildSystem` lays it out. Written code has an implicit end.
bool isMachine(const Body &body) {
  auto isOneStep = [&](const CodeBlock &block) {
    return !block.guard && block.end.index == block.begin.index + 1 &&
           body.code[block.begin].kind != Kind::Choose;
  };
  return body.frameSize == 0 && llvm::all_of(body.code, [&](const Instruction &instruction) {
           if (instruction.implicit ||
               (!instruction.marks.empty() && instruction.kind != Kind::End))
             return false;
           if (instruction.kind == Kind::Choose)
             return !instruction.next && llvm::all_of(instruction.blocks, isOneStep);
           return isMove(instruction) || instruction.kind == Kind::End;
         });
}

} // namespace

std::optional<StepMachine> machineOf(const Body &body, const System &system,
                                     const Vocabulary &vocabulary, Budget &budget) {
  if (!isMachine(body))
    return std::nullopt;
  StepMachine machine;
  // The states are the points of the code, and one more after every labelled end.
  Nfa nfa;
  nfa.states.resize(body.code.size());
  State ended = nfa.addState(/*accepting=*/true);
  TermSpeller speller(system, vocabulary);
  llvm::StringMap<Letter> letters;
  auto addStep = [&](PointId state, const Instruction &step) {
    std::string text = speller.spellStatement(step);
    for (MarkId mark : step.marks)
      text += " " + std::to_string(mark.index);
    auto [letter, isNew] = letters.try_emplace(text, letters.size());
    if (isNew)
      machine.steps.push_back(step);
    nfa.addMove(state.index, letter->second, isMove(step) ? step.next.index : ended);
  };
  auto addWay = [&](PointId state, PointId point) {
    const Instruction &way = body.code[point];
    if (!isMove(way) && way.marks.empty()) {
      nfa.states[state.index].accepting = true;
      return;
    }
    addStep(isMove(way) ? state : point, way);
    if (!isMove(way) && state != point)
      nfa.addMove(state.index, epsilon, point.index);
  };
  for (size_t index = 0; index < body.code.size();) {
    PointId state(index);
    const Instruction &instruction = body.code[state];
    if (instruction.kind != Kind::Choose)
      addWay(state, state);
    for (const CodeBlock &block : instruction.blocks)
      addWay(state, block.begin);
    index += 1 + instruction.blocks.size();
  }
  // Trimming would drop the states in which the process is stuck.
  machine.automaton = quotient(nfa, bisimulationClasses(nfa, budget));
  auto isReceive = [&](const Move &move) { return machine.isReceive(move); };
  auto ends = [&](const Move &move) {
    return move.letter == epsilon || !isMove(machine.steps[move.letter]);
  };
  for (const Nfa::StateData &state : machine.automaton.states)
    machine.offers.push_back(
        {llvm::any_of(state.moves, isReceive), state.accepting || llvm::any_of(state.moves, ends)});
  return machine;
}

StepMachine StepMachine::withSharedMoves(Budget &budget) const {
  std::vector<size_t> receiveCounts;
  receiveCounts.reserve(automaton.size());
  for (const Nfa::StateData &state : automaton.states)
    receiveCounts.push_back(
        llvm::count_if(state.moves, [&](Move move) { return isReceive(move); }));
  // A state that waits must keep a receive of its own.
  auto canShare = [&](State state, State other) {
    return receiveCounts[state] == 0 ||
           (receiveCounts[state] > receiveCounts[other] && offers[other].canFollowReceives());
  };
  return {outline::shareMoves(automaton, budget, canShare), steps, offers};
}

} // namespace parley::readable
