#include "backend/locks/Deadlock.h"

#include "backend/locks/Strategy.h"
#include "backend/locks/proof/Cycles.h"
#include "backend/systems/tables/Compiled.h"
#include "passes/locks/Fragment.h"

#include <map>

namespace parley {
namespace locks {
namespace {

using SpotsBySide = std::map<Side, std::vector<SpotId>>;

std::optional<Outcome> judgeDeadlock(plain::SystemRun &run) { return run.deadlock(); }

std::optional<Outcome> judgeError(plain::SystemRun &run) { return run.runtimeError(); }

Outcome ruleOutErrors(const Prover &prover) {
  const Flow &flow = prover.program.flow;
  Verdicts verdicts;
  Role faulty = {prover.program.spotsWhere([&](SpotId spot) { return flow.spots[spot].mayFault; })};
  if (verdicts.add(prover.ruleOut(faulty, judgeError)))
    return verdicts.take();

  SpotsBySide doubtful;
  for (SpotId spot : flow.spots.ids())
    for (const Arc &arc : flow.spots[spot].arcs)
      if (arc.kind == Arc::Kind::Release && !prover.program.facts.mustHold(spot).test(arc.operand))
        doubtful[arc.operand].push_back(spot);
  for (auto &[side, releases] : doubtful) {
    auto lacksIt = [side](const Sighting &thread) { return thread.held[side] == 0; };
    Role releaser = {.places = std::move(releases), .test = lacksIt, .locks = {lockOf(side)}};
    if (verdicts.add(prover.ruleOut(releaser, judgeError)))
      break;
  }
  return verdicts.take();
}

Outcome ruleOutEmptyChoices(const Prover &prover) {
  const Program &program = prover.program;
  Role stuck = {program.spotsWhere([&](SpotId spot) { return program.flow.spots[spot].isStuck; })};
  return prover.ruleOut(stuck, judgeDeadlock);
}

/// A thread waits for a lock that a finished one has kept.
Outcome ruleOutKeptLocks(const Waits &waits, const Prover &prover) {
  const Flow &flow = prover.program.flow;
  SpotsBySide keepers;
  for (SpotId spot : flow.spots.ids())
    if (flow.spots[spot].exit && flow.routines[flow.spots[spot].routine].startsThread)
      for (auto [side, count] : flow.gainedAt(spot))
        if (count > 0)
          for (Side rival : rivalsOf(side))
            keepers[rival].push_back(spot);

  Verdicts verdicts;
  for (auto [vertex, side] : llvm::enumerate(waits.sides)) {
    if (!keepers.contains(side))
      continue;
    Role keeper = {.places = keepers[side],
                   .test = [](const Sighting &thread) { return thread.isFinished; },
                   .locks = {lockOf(side)}};
    if (verdicts.add(prover.ruleOut({keeper, waits.wanting(vertex)}, judgeDeadlock)))
      break;
  }
  return verdicts.take();
}

/// The system without its spawned threads. Each `spawn` and `join` stays a step, as that bears on
/// end points and on where a thread commits to a choice.
System withoutChildren(System system) {
  for (Body &body : system.bodies)
    for (Instruction &instruction : body.code)
      if (instruction.kind == Instruction::Kind::Spawn ||
          instruction.kind == Instruction::Kind::Join)
        instruction = {
            .kind = Instruction::Kind::Atomic,
            .loc = instruction.loc,
            .next = instruction.next,
            .blocks = {{.begin = PointId(0), .end = PointId(0), .entry = instruction.next}},
            .marks = instruction.marks};
  analyze(system);
  return system;
}

/// Only processes wait for messages, and nobody joins a process. If they hold no lock meanwhile, a
/// deadlock that has such a wait has no other kind. And if all that children can do to others is to
/// make them wait, the processes reach that deadlock without them.
bool processesNeverJam(llvm::ArrayRef<SpotId> waiting, const Prover &prover) {
  const Query &query = prover.query;
  const System &system = prover.program.flow.frames.system;
  const Traits &traits = traitsOf(query.objectId(0), query);
  auto isBareReceive = [&](SpotId spot) {
    return prover.program.flow.at(spot).kind == Instruction::Kind::Receive &&
           prover.program.facts.mayHold(spot).empty();
  };
  if (prover.effort == Prover::Effort::Glance || !llvm::all_of(waiting, isBareReceive) ||
      traits.sharesVariables || traits.tries)
    return false;
  const Object &whole = query.object(0);
  ObjectId processes =
      query.module().add({whole.kind, whole.name, whole.loc, makeBody(withoutChildren(system))});
  return searchDeadlock(query.with({processes})).verdict == Verdict::Holds;
}

/// The flow cannot tell whether a message or a change to a shared variable will come.
Outcome ruleOutOtherWaits(const Prover &prover) {
  const Flow &flow = prover.program.flow;
  Role waiter = {prover.program.spotsWhere([&](SpotId spot) { return flow.spots[spot].mayWait; })};
  if (!prover.mayHappen(waiter) || processesNeverJam(waiter.places, prover))
    return Outcome::holds();
  return undecidedBy(explainGuess(flow.at(waiter.places[0])));
}

} // namespace

Outcome proveDeadlockFree(const Prover &prover) {
  Waits waits(prover.program, prover.query.budget);
  Verdicts verdicts;
  bool fails = verdicts.add(ruleOutErrors(prover)) || verdicts.add(ruleOutEmptyChoices(prover)) ||
               verdicts.add(ruleOutKeptLocks(waits, prover)) ||
               verdicts.add(ruleOutCycles(waits, prover, judgeDeadlock));
  if (!fails)
    verdicts.add(ruleOutOtherWaits(prover));
  return verdicts.take();
}

} // namespace locks

Outcome decideUnboundedDeadlock(const Query &query) {
  return locks::decideThreads(query, locks::proveDeadlockFree, searchDeadlock);
}

} // namespace parley
