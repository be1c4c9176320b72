#include "passes/locks/Fragment.h"

#include "ir/support/Text.h"
#include "passes/locks/Contextual.h"

namespace parley::locks {

using Kind = Instruction::Kind;

const Instruction *findInstruction(const System &system,
                                   llvm::function_ref<bool(const Instruction &)> test) {
  for (const Body &body : system.bodies)
    if (auto found = llvm::find_if(body.code, test); found != body.code.end())
      return &*found;
  return nullptr;
}

bool isBounded(const Flow &flow, const LockFacts &facts) {
  if (facts.gap || !flow.hoarded.empty() ||
      llvm::is_contained(findComponents(facts.uses).cyclic, true))
    return false;

  std::vector<Digraph::Arc> arcs;
  std::vector<uint32_t> spawns;
  for (SpotId spot : flow.spots.ids())
    for (const Arc &arc : flow.spots[spot].arcs) {
      arcs.emplace_back(spot.index, arc.target.index);
      if (arc.kind == Arc::Kind::Spawn)
        spawns.push_back(spot.index);
    }
  for (RoutineId routine : flow.routines.ids())
    for (SpotId caller : flow.routines[routine].callers)
      arcs.emplace_back(caller.index, flow.routines[routine].entry.index);

  // No loop may hold a spawn, or a call that leads to one.
  Digraph graph(flow.spots.size(), arcs);
  Components components = findComponents(graph);
  llvm::BitVector leadsToSpawn = reachable(graph.reversed(), spawns);
  auto repeats = [&](uint32_t spot) { return components.cyclic[components.of[spot]]; };
  auto callsRepeatedly = [&](const Routine &routine) {
    return leadsToSpawn.test(routine.entry.index) &&
           llvm::any_of(routine.callers, [&](SpotId caller) { return repeats(caller.index); });
  };
  return llvm::none_of(spawns, repeats) && llvm::none_of(flow.routines, callsRepeatedly);
}

std::optional<Note> findEscape(const System &system) {
  const Instruction *escape = findInstruction(system, [](const Instruction &instruction) {
    return instruction.touchesShared ||
           llvm::is_contained({Kind::Try, Kind::Send, Kind::Receive}, instruction.kind);
  });
  return escape ? std::optional(explainGuess(*escape)) : std::nullopt;
}

Note explainGuess(const Instruction &instruction) {
  if (instruction.kind == Kind::Try)
    return {instruction.loc, "this 'try' tests whether a lock is taken"};
  if (instruction.kind == Kind::Send)
    return {instruction.loc, "this statement sends a message"};
  if (instruction.kind == Kind::Receive)
    return {instruction.loc, "this statement waits for a message"};
  if (instruction.kind == Kind::Atomic && instruction.value)
    return {instruction.loc, "this statement waits for a condition"};
  if (instruction.kind == Kind::Release && !instruction.touchesShared)
    return {instruction.loc, "this releases a lock that a loop can have taken any number of times"};
  return {instruction.loc, "this statement uses a shared variable"};
}

Note explainUntrackable(LockId lock, const Flow &flow, const LockFacts &facts) {
  // The recursive procedure may leak the lock only through a helper, which then has the breach.
  std::vector<Breach> breaches = findBreaches(flow, facts);
  llvm::erase_if(breaches, [&](const Breach &breach) { return lockOf(breach.side) != lock; });
  Components components = findComponents(facts.calls);
  auto recursive = llvm::find_if(breaches, [&](const Breach &breach) {
    return components.cyclic[components.of[flow.spots[breach.spot].routine.index]];
  });
  const Breach &breach = recursive != breaches.end() ? *recursive : breaches.front();
  std::string text = describeBreach(quote(flow.bodyOf(breach.spot).name),
                                    !flow.spots[breach.spot].exit, flow.describe(breach.side));
  return {flow.at(breach.spot).loc, text + ", within a recursion"};
}

} // namespace parley::locks
