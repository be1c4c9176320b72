#include "backend/systems/DeadCode.h"

#include "backend/systems/search/Search.h"
#include "backend/systems/tables/Compiled.h"

#include <set>

namespace parley {
namespace {

/// Statements go by their place in the text, which the members of a family share.
using Places = std::set<Loc>;

/// The steps of all runs, if a short search shows them all.
std::optional<Places> searchTaken(Compiled &compiled, const Query &query) {
  constexpr uint64_t mostWork = 20'000;
  constexpr Limits limits = {.messages = 16, .threads = 8};
  Plan plan = {limits, Plan::Reduction::Extensions, Plan::TieBreak::First, Plan::Lineup::Sorted};
  // These states are no part of the check, so they stay out of its statistics.
  Budget own;
  Search search(compiled.tables(), compiled.tabulator, compiled.traits, plan, own);
  uint64_t limit = mostWork / std::max<size_t>(compiled.tables().threads.size(), 10);
  while (search.size() <= limit && !search.met().any() &&
         search.run(search.expandedCount() + 1) == Search::Status::Paused)
    query.budget.check();
  if (search.status() != Search::Status::Exhausted || search.met().any())
    return std::nullopt;
  Places taken;
  for (StateId state = 0; state < search.size(); ++state) {
    query.budget.check();
    for (const Transition &transition : search.successorsOf(state).transitions)
      taken.insert(transition.firings.front().move.loc);
  }
  return taken;
}

/// The steps that each thread could take if any message that is ever sent could come at any time.
std::optional<Places> tabulateTaken(Compiled &compiled) {
  constexpr size_t sizeLimit = 20'000;
  if (!compiled.traits.isTabular())
    return std::nullopt;
  compiled.tabulator.complete(sizeLimit);
  if (!compiled.tables().complete)
    return std::nullopt;
  Places taken;
  for (const ThreadTable &table : compiled.tables().threads)
    for (const LocalState &state : table.states)
      state.forEachMove([&](const LocalMove &move) { taken.insert(move.loc); });
  return taken;
}

/// The points inside a branch that a constant condition rules out.
llvm::BitVector switchedOff(const Body &body, const System &system) {
  auto isConstant = [&](TermId term) {
    return term && system.terms[term].kind == Term::Kind::Constant;
  };
  llvm::BitVector off(body.code.size());
  for (const Instruction &instruction : body.code)
    for (const CodeBlock &block : instruction.blocks)
      if (instruction.kind == Instruction::Kind::Atomic || isConstant(block.guard) ||
          (instruction.kind == Instruction::Kind::Branch && isConstant(instruction.value)))
        off.set(block.begin.index, block.end.index);
  return off;
}

/// A procedure that stands outside the system may serve others too. One that stands between the
/// system's name and one of its processes is surely its own.
bool isOwnCode(const Body &body, const Object &object) {
  const System &system = object.as<System>();
  auto follows = [&](BodyId process) { return body.loc <= system.bodies[process].loc; };
  return body.process || (object.loc < body.loc && llvm::any_of(system.processes, follows));
}

} // namespace

std::vector<Diagnostic> findDeadCode(ObjectId id, const Query &query) try {
  constexpr uint32_t mostHolds = 16;
  const Object &object = query.module()[id];
  if (!llvm::is_contained(query.module().roots, id) || traitsOf(id, query).recurses)
    return {};
  const System &system = object.as<System>();
  uint32_t depth = mostHolds + system.bodies.size();
  Compiled compiled(id, Detail::Code, {TableOptions::Stops::Dropped, depth}, query);
  std::optional<Places> taken = searchTaken(compiled, query);
  if (!taken)
    taken = tabulateTaken(compiled);
  if (!taken)
    return {};

  // Of several such steps in a row, the first is enough.
  std::vector<Diagnostic> warnings;
  Places seen;
  for (const Body &body : system.bodies) {
    if (!isOwnCode(body, object))
      continue;
    llvm::BitVector off = switchedOff(body, system);
    bool followsDead = false;
    for (auto [point, step] : llvm::enumerate(body.code)) {
      if (off[point] || !step.isStep() || step.implicit)
        continue;
      bool isDead = !taken->contains(step.loc);
      if (isDead && seen.insert(step.loc).second && !followsDead)
        warnings.push_back(
            {Code::DeadCode, step.loc, "no run of '" + object.name + "' takes this step"});
      followsDead = isDead;
    }
  }
  return warnings;
} catch (const Undecided &) {
  // The verdict stands, so running out of time only loses the warnings.
  return {};
}

} // namespace parley
