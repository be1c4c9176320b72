#include "passes/locks/Flow.h"

#include "ir/support/Sorted.h"
#include "ir/support/Text.h"
#include "passes/locks/Fragment.h"
#include "passes/locks/Guesses.h"

namespace parley::locks {
namespace {

using Kind = Instruction::Kind;
using Key = llvm::SmallVector<uint32_t, 12>;

class FlowBuilder {
public:
  FlowBuilder(Flow &flow, Budget &budget)
      : flow(flow), frames(flow.frames), guesses(flow.frames), budget(budget) {}

  void run(size_t maxSpots);

private:
  RoutineId routineFor(BodyId body, llvm::ArrayRef<int32_t> arguments, ProcessId self);
  SpotId spotFor(Spot spot);
  void link(SpotId from, Arc arc, Frame next, HoldingsId gained);
  void link(SpotId from, Arc arc, Frame next) {
    link(from, arc, std::move(next), flow.spots[from].gained);
  }
  void leaveGap(SpotId spot, const llvm::Twine &why);

  /// Runs `work`, and notes a run-time error in it.
  void attempt(SpotId spot, llvm::function_ref<void()> work);
  void expand(SpotId spot, const Frame &frame);
  void expandStep(SpotId spot, const Frame &frame, llvm::MutableArrayRef<int32_t> shared);
  void expandBlindly(SpotId spot, const Frame &frame);
  void expandReceive(SpotId spot, const Frame &frame);
  void expandCall(SpotId spot, const Frame &frame);
  void expandExit(SpotId spot, const Frame &frame);
  void changeLock(SpotId spot, Arc arc, const Frame &next);
  int32_t raise(SpotId spot, Side side, int32_t change);
  int32_t releasesOnEnding(SpotId caller, Side side) const;
  std::optional<int32_t> countAfterCall(SpotId caller, Side side, int32_t change, bool endsThread);
  void resume(SpotId caller, ExitId exit);
  ProcessId selfAt(SpotId spot) const { return flow.routines[flow.spots[spot].routine].self; }

  Flow &flow;
  const Frames &frames;
  Guesses guesses;
  Budget &budget;
  Interner routineIds;
  Interner spotIds;
  Interner exitIds;
  /// The highest count of a side that is told from `manyHolds` in a routine. It rises with each
  /// frame that takes the side, so only a loop can pass it. From then on it is fixed.
  struct Ceiling {
    int32_t count = maxHolds;
    bool isFixed = false;
  };
  llvm::DenseMap<std::pair<RoutineId, Side>, Ceiling> ceilings;
  Interner takers;
};

void FlowBuilder::run(size_t maxSpots) {
  bool talks = findInstruction(frames.system, [](const Instruction &instruction) {
    return instruction.kind == Kind::Send || instruction.kind == Kind::Receive;
  });
  for (BodyId body : frames.system.processes) {
    RoutineId process =
        routineFor(body, {}, talks ? frames.system.bodies[body].process : ProcessId());
    flow.routines[process].startsThread = true;
    flow.processes.push_back(process);
  }
  for (size_t index = 0; index < flow.spots.size(); ++index) {
    SpotId spot(index);
    budget.check();
    if (flow.spots.size() > maxSpots)
      return leaveGap(spot, "the threads have too many local states");
    // A copy, as the store of spots grows.
    Frame frame = flow.spots[spot].frame;
    attempt(spot, [&] { expand(spot, frame); });
    auto &arcs = flow.spots[spot].arcs;
    sortAndDropRepeats(arcs);
  }
}

RoutineId FlowBuilder::routineFor(BodyId body, llvm::ArrayRef<int32_t> arguments, ProcessId self) {
  Frame entry = frames.enter(body, arguments);
  Key key = {body.index, self.index};
  llvm::append_range(key, entry.values);
  auto [index, isNew] = routineIds.intern(key);
  RoutineId routine(index);
  if (isNew) {
    flow.routines.add({.self = self});
    flow.routines[routine].entry = spotFor({routine, std::move(entry), HoldingsPool::nothing});
  }
  return routine;
}

SpotId FlowBuilder::spotFor(Spot spot) {
  Key key = {spot.routine.index, spot.frame.point.index, spot.gained.index, spot.refusedResult};
  llvm::append_range(key, spot.frame.values);
  auto [index, isNew] = spotIds.intern(key);
  if (isNew) {
    flow.routines[spot.routine].spots.emplace_back(index);
    flow.spots.add(std::move(spot));
  }
  return SpotId(index);
}

void FlowBuilder::link(SpotId from, Arc arc, Frame next, HoldingsId gained) {
  arc.target = spotFor({flow.spots[from].routine, std::move(next), gained});
  flow.spots[from].arcs.push_back(arc);
}

void FlowBuilder::leaveGap(SpotId spot, const llvm::Twine &why) {
  if (!flow.gap)
    flow.gap = Note{flow.at(spot).loc, why.str()};
}

void FlowBuilder::attempt(SpotId spot, llvm::function_ref<void()> work) {
  try {
    work();
  } catch (const Fault &) {
    flow.spots[spot].mayFault = true;
  }
}

void FlowBuilder::expand(SpotId spot, const Frame &frame) {
  const Instruction &instruction = frames.at(frame);
  if (flow.spots[spot].refusedResult) {
    flow.spots[spot].mayFault = true;
  } else if (instruction.kind == Kind::Call) {
    expandCall(spot, frame);
  } else if (instruction.kind == Kind::Return || instruction.kind == Kind::End) {
    expandExit(spot, frame);
  } else if (instruction.kind == Kind::Receive) {
    expandReceive(spot, frame);
  } else if (instruction.touchesShared) {
    auto tryValues = [&](Values &shared) {
      attempt(spot, [&] { expandStep(spot, frame, shared); });
    };
    if (!guesses.forEachShared(frame, tryValues))
      expandBlindly(spot, frame);
  } else if (instruction.isStep()) {
    expandStep(spot, frame, {});
  } else {
    for (Frame &next : frames.advance(frame))
      link(spot, {}, std::move(next));
    flow.spots[spot].isStuck = flow.spots[spot].arcs.empty();
  }
}

void FlowBuilder::expandStep(SpotId spot, const Frame &frame,
                             llvm::MutableArrayRef<int32_t> shared) {
  const Instruction &instruction = frames.at(frame);
  if (instruction.kind == Kind::Atomic && !frames.isOpen(frame, shared)) {
    flow.spots[spot].mayWait = true;
    return;
  }
  Operands operands = frames.operands(frame, selfAt(spot), shared);
  Frame next = frames.perform(frame, shared);
  Arc arc = {.isGuess = instruction.touchesShared};
  Side side = sideOf(operands.lock, instruction.readSide);
  switch (instruction.kind) {
  case Kind::Acquire:
    flow.spots[spot].wanted = side;
    return changeLock(spot, {Arc::Kind::Acquire, {}, side}, next);
  case Kind::Try:
    // A thread never has to wait for a re-entrant lock that it holds.
    if (isShared(side) || !flow.isCounted(side) || flow.gainedAt(spot)[side] <= 0)
      link(spot, {.isGuess = true}, frames.refuse(frame));
    return changeLock(spot, {Arc::Kind::Acquire, {}, side}, next);
  case Kind::Release:
    return changeLock(spot, {Arc::Kind::Release, {}, side, arc.isGuess}, next);
  case Kind::Read:
  case Kind::Write:
    if (!llvm::is_contained(flow.spots[spot].resources, operands.resource))
      flow.spots[spot].resources.push_back(operands.resource);
    break;
  case Kind::Spawn:
    arc.kind = Arc::Kind::Spawn;
    arc.operand = routineFor(instruction.callee, operands.values, {}).index;
    flow.routines[RoutineId(arc.operand)].startsThread = true;
    break;
  case Kind::Join:
    arc.kind = Arc::Kind::Join;
    break;
  default:
    break;
  }
  link(spot, arc, std::move(next));
}

/// For a statement that can read too many shared values to try each.
void FlowBuilder::expandBlindly(SpotId spot, const Frame &frame) {
  if (!guesses.decidesOnlyControl(frame))
    return leaveGap(spot, "this statement reads shared variables that have too many values");
  const Instruction &instruction = frames.at(frame);
  flow.spots[spot].mayFault = true;
  flow.spots[spot].mayWait = instruction.kind == Kind::Atomic && instruction.value;
  link(spot, {.isGuess = true}, frames.moveTo(frame, instruction.next));
  if (instruction.kind == Kind::Branch)
    link(spot, {.isGuess = true}, frames.moveTo(frame, instruction.blocks[0].entry));
}

/// The count of a counted side, once what comes next at the spot has added to it.
int32_t FlowBuilder::raise(SpotId id, Side side, int32_t change) {
  const Spot &spot = flow.spots[id];
  Ceiling &ceiling = ceilings[{spot.routine, side}];
  Key key = {spot.routine.index, side, spot.frame.point.index};
  llvm::append_range(key, spot.frame.values);
  if (!ceiling.isFixed && takers.intern(key).isNew)
    ceiling.count += change;
  int32_t count = flow.gainedAt(id)[side] + change;
  if (count <= ceiling.count)
    return count;
  ceiling.isFixed = true;
  addBothSides(flow.hoarded, lockOf(side));
  return manyHolds;
}

void FlowBuilder::changeLock(SpotId spot, Arc arc, const Frame &next) {
  Side side = arc.operand;
  Holdings gained = flow.gainedAt(spot);
  int32_t count = gained[side];
  auto linkWith = [&](int32_t after) {
    gained.set(side, after);
    link(spot, arc, next, flow.holdings.intern(gained));
  };
  if (arc.kind == Arc::Kind::Acquire) {
    if (flow.isCounted(side))
      linkWith(raise(spot, side, 1));
    else if (count < 1)
      linkWith(count + 1);
  } else if (count == manyHolds) {
    arc.isGuess = true;
    linkWith(manyHolds);
    linkWith(ceilings[{flow.spots[spot].routine, side}].count);
  } else if (!flow.isCounted(side) && count < 0) {
    flow.spots[spot].mayFault = true;
  } else if (count >= -maxHolds) {
    // One release too many is enough for `LockFacts` to note the gap, if any run gets that far.
    linkWith(count - 1);
  }
}

void FlowBuilder::expandReceive(SpotId spot, const Frame &frame) {
  flow.spots[spot].mayWait = true;
  Operands wanted = frames.operands(frame, selfAt(spot));
  auto take = [&](Values &fields) {
    for (ProcessId sender : wanted.peers)
      attempt(spot, [&] {
        link(spot, {.isGuess = true}, frames.receive(frame, sender, fields, wanted.tag));
      });
  };
  if (!guesses.forEachMessage(frame, wanted, take))
    leaveGap(spot, "this receive can bind too many values");
}

void FlowBuilder::expandCall(SpotId spot, const Frame &frame) {
  RoutineId callee =
      routineFor(frames.at(frame).callee, frames.operands(frame).values, selfAt(spot));
  flow.spots[spot].callee = callee;
  flow.routines[callee].callers.push_back(spot);
  for (ExitId exit : flow.routines[callee].exits)
    resume(spot, exit);
}

void FlowBuilder::expandExit(SpotId spot, const Frame &frame) {
  Exit exit = {.endsThread = frames.at(frame).kind == Kind::End, .gained = flow.spots[spot].gained};
  if (!exit.endsThread)
    exit.result = frames.operands(frame).values;
  RoutineId routine = flow.spots[spot].routine;
  Key key = {routine.index, exit.endsThread, exit.gained.index};
  llvm::append_range(key, exit.result);
  auto [index, isNew] = exitIds.intern(key);
  flow.spots[spot].exit = ExitId(index);
  if (!isNew)
    return;
  flow.routines[routine].exits.push_back(flow.exits.add(std::move(exit)));
  for (SpotId caller : flow.routines[routine].callers)
    resume(caller, ExitId(index));
}

/// How many of its `locked` blocks release the side, if the call at the spot ends the thread.
int32_t FlowBuilder::releasesOnEnding(SpotId caller, Side side) const {
  int32_t count = 0;
  for (Frame frame = frames.unwind(flow.spots[caller].frame); frames.at(frame).kind != Kind::End;
       frame = frames.perform(frame))
    count += sideOf(frames.operands(frame).lock, frames.at(frame).readSide) == side;
  return count;
}

/// Gives nothing if the call cannot return with that change.
std::optional<int32_t> FlowBuilder::countAfterCall(SpotId caller, Side side, int32_t change,
                                                   bool endsThread) {
  int32_t before = flow.gainedAt(caller)[side];
  // The callee would have blocked on the caller's lock, or released one that is not held.
  if (!flow.isCounted(side))
    return std::abs(before + change) > 1 ? std::nullopt : std::optional(before + change);
  if (endsThread && change > 0 && change <= maxHolds)
    return std::min(before + change, manyHolds);
  // Of a thread that ends with more, it matters only that it keeps the lock. One count stands for
  // all those, as long as no caller releases more on its way out than it has taken itself.
  if (endsThread && change > maxHolds && before >= releasesOnEnding(caller, side))
    return std::min(before + maxHolds + 1, manyHolds);
  if (change > 0 && change <= maxHolds)
    return raise(caller, side, change);
  if (change < 0 && change >= -maxHolds && before != manyHolds && before + change >= -maxHolds)
    return before + change;
  leaveGap(caller, "such calls can change the count of " + flow.describe(side) + " by more than " +
                       llvm::Twine(maxHolds));
  return std::nullopt;
}

void FlowBuilder::resume(SpotId caller, ExitId exitId) {
  const Exit &exit = flow.exits[exitId];
  Holdings gained = flow.gainedAt(caller);
  for (auto [side, change] : flow.holdings[exit.gained]) {
    std::optional<int32_t> count = countAfterCall(caller, side, change, exit.endsThread);
    if (!count)
      return;
    gained.set(side, *count);
  }
  Spot next = {flow.spots[caller].routine, flow.spots[caller].frame, flow.holdings.intern(gained)};
  Frame waiting = frames.suspend(next.frame);
  try {
    next.frame = exit.endsThread ? frames.unwind(waiting) : frames.resume(waiting, exit.result);
  } catch (const Fault &) {
    next.refusedResult = true;
  }
  SpotId target = spotFor(std::move(next));
  flow.spots[caller].arcs.push_back({Arc::Kind::Call, target, exitId.index});
}

} // namespace

bool Flow::isCounted(Side side) const {
  const Vocabulary &vocabulary = frames.vocabulary;
  return isShared(side) || vocabulary.families[vocabulary.locks[lockOf(side)]].lockKind ==
                               Family::LockKind::Reentrant;
}

Flow buildFlow(const Frames &frames, Budget &budget, size_t maxSpots) {
  Flow flow(frames);
  FlowBuilder(flow, budget).run(maxSpots);
  return flow;
}

} // namespace parley::locks
