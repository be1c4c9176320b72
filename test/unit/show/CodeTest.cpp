// Seeded random machines are shown as structured code and compiled again. Each process must then
// pick, wait and rest exactly as its machine does, which is more than any verdict could tell.

#include "backend/automata/Minimize.h"
#include "backend/readable/Show.h"
#include "ir/system/Machines.h"
#include "ir/system/Positions.h"
#include "ir/system/Spell.h"
#include "test/support/Model.h"

#include "llvm/Support/raw_ostream.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

Machine randomMachine(Random &random, ProcessId process, ProcessId peer, Vocabulary &vocabulary) {
  Machine machine = {.process = process};
  unsigned size = random.percent(10) ? random.between(10, 40) : random.between(1, 7);
  unsigned receives = random.between(0, 100);
  unsigned forward = random.between(40, 100);
  bool hasLabels = random.percent(30);
  machine.automaton.states.resize(size);
  for (State state = 0; state < size; ++state) {
    Nfa::StateData &data = machine.automaton.states[state];
    // States with moves in common are what `opt` and `loop` are found from.
    if (state > 0 && random.percent(35))
      data = machine.automaton.states[random.below(state)];
    data.accepting |= random.percent(30);
    for (unsigned left = random.between(random.percent(90), 2); left > 0; --left) {
      LabelId label = vocabulary.label(SignalId(random.below(3)));
      EventId event = random.percent(receives) ? vocabulary.receive(process, label, peer)
                                               : vocabulary.send(process, label, peer);
      State next = std::min(state + random.between(1, 2), size - 1);
      data.moves.push_back({event.index, random.percent(forward) ? next : random.below(size)});
    }
    machine.tags.emplace_back();
    for (const Move &move : data.moves)
      machine.tags.back().push_back(move.target % 3 == 0 ? 1 : Machine::noTag);
    machine.endLabels.push_back(hasLabels ? "done" + std::to_string(random.below(2)) : "");
  }
  return machine;
}

/// The points and positions of the first process of several systems, as one automaton.
class Behaviours {
public:
  /// Gives the state at which the process begins.
  State add(const System &system, const Vocabulary &vocabulary) {
    Frames frames(system, vocabulary);
    BodyId body = system.processes.front();
    Positions positions(frames, system.bodies[body].process, budget);
    State first = nfa.size();
    nfa.states.resize(first + system.bodies[body].code.size());
    for (PointId point : system.bodies[body].code.ids()) {
      for (const Position &position : positions.settle({{body, point}})) {
        State picked = nfa.addState(position.isEndPoint());
        nfa.addMove(first + point.index, epsilon, picked);
        for (const Stack &offer : position.offers) {
          const Instruction &step = frames.at(offer.back());
          nfa.addMove(picked, letterOf(TermSpeller(system, vocabulary).spellStatement(step)),
                      first + step.next.index);
        }
        for (const Ending &ending : position.endings)
          nfa.addMove(picked, letterOf(ending.marks.empty() ? "" : system.marks[ending.marks[0]]),
                      picked);
      }
    }
    return first;
  }

  bool areAlike(State one, State another) {
    StateClasses classes = bisimulationClasses(nfa, budget);
    return classes.of[one] == classes.of[another];
  }

private:
  Letter letterOf(llvm::StringRef text) {
    return letters.try_emplace(text, letters.size()).first->second;
  }

  Budget budget;
  Nfa nfa;
  llvm::StringMap<Letter> letters;
};

TEST(StructuredCode, BehavesAsItsMachine) {
  for (uint64_t seed : seeds(600)) {
    Random random(seed);
    Model model("process P, Q; message a, b, c;");
    Vocabulary &vocabulary = model.module().vocabulary;
    Machine idle = {.process = ProcessId(1)};
    idle.automaton.states[0].accepting = true;
    Machine machine = randomMachine(random, ProcessId(0), idle.process, vocabulary);
    System system = buildSystem({machine, idle}, vocabulary);
    // An ending has only the labels that `final` names.
    if (!system.marks.empty())
      system.final = system.terms.add({.kind = Term::Kind::At, .mark = MarkId(0)});
    ObjectId id = model.module().add({ObjectKind::System, "S", {}, makeBody(system)});

    std::string text;
    llvm::raw_string_ostream out(text);
    readable::show(id, model.query(), out);
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + text);
    Model shown(text);
    Behaviours behaviours;
    State before = behaviours.add(system, vocabulary);
    State after =
        behaviours.add(shown.module()[shown.object("S")].as<System>(), shown.module().vocabulary);
    ASSERT_TRUE(behaviours.areAlike(before, after));
  }
}

} // namespace
} // namespace parley::test
