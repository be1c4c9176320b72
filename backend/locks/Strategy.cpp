#include "backend/locks/Strategy.h"

#include "backend/systems/tables/Compiled.h"
#include "passes/locks/Fragment.h"

namespace parley::locks {
namespace {

bool isFinite(const Traits &traits) { return !traits.spawns && !traits.recurses; }

} // namespace

Outcome exploreThreads(const Query &query, llvm::ArrayRef<Note> obstacles, Exploration explore) {
  if (isFinite(traitsOf(query.objectId(0), query)))
    return explore(query, {});
  // Left to itself the explorer widens its caps, and gives up after a while.
  Caps caps;
  const Program &program = programOf(query);
  bool bounded = isBounded(program.flow, program.facts);
  if (bounded)
    caps.fixed = {.threads = INT32_MAX, .depth = INT32_MAX};

  Outcome outcome;
  try {
    outcome = explore(query, caps);
  } catch (const Undecided &undecided) {
    outcome = Outcome::unknown(undecided.what());
  }
  if (outcome.verdict == Verdict::Unknown && !bounded) {
    outcome.message = query.quoted(0) + " is outside the decidable class, and " + outcome.message;
    outcome.notes.insert(outcome.notes.begin(), obstacles.begin(), obstacles.end());
  }
  return outcome;
}

Outcome decideThreads(const Query &query, Proof prove, Exploration explore) {
  const Traits &traits = traitsOf(query.objectId(0), query);
  if (isFinite(traits) && (!query.options.reduce || !traits.locks))
    return explore(query, {});

  const Program &program = programOf(query);
  auto effort = query.options.reduce ? Prover::Effort::Full : Prover::Effort::Decide;
  if (isFinite(traits) && findEscape(program.flow.frames.system))
    effort = Prover::Effort::Glance;
  Outcome outcome = prove(Prover(program, query, effort));
  if (outcome.verdict == Verdict::Holds && program.facts.gap)
    outcome = undecidedBy(*program.facts.gap);
  if (outcome.verdict == Verdict::Unknown)
    return exploreThreads(query, outcome.notes, explore);
  outcome.details.emplace_back("method: contextual locking, for any threads and calls");
  return outcome;
}

} // namespace parley::locks
