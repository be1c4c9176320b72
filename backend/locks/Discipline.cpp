// `contextual`. The pass finds the breaches that a thread's own code allows; here each is shown by
// a run, or cleared because the other threads never let it happen.

#include "backend/checks/Deciders.h"
#include "backend/locks/Judge.h"
#include "backend/locks/Strategy.h"
#include "passes/locks/Contextual.h"

#include "llvm/ADT/DenseSet.h"

namespace parley {
namespace locks {
namespace {

/// `locked` and `try` release what they take on every way out.
bool usesOnlyBlocks(const Body &body) {
  return llvm::none_of(body.code, [](const Instruction &instruction) {
    return (instruction.kind == Instruction::Kind::Acquire && instruction.blocks.empty()) ||
           (instruction.kind == Instruction::Kind::Release && !instruction.implicit);
  });
}

/// On its way to one breach a run may pass another, and the judge can tell only the first.
void stopAtFirstBreach(Trace &trace, const llvm::DenseSet<SpotId> &breachSpots) {
  auto first = llvm::find_if(trace.entries, [&](const Trace::Entry &entry) {
    return entry.kind != Trace::Entry::Kind::Stop && breachSpots.contains(entry.spot);
  });
  trace.entries.erase(first, trace.entries.end());
}

Role roleIn(const Breach &breach) {
  auto holdsInCall = [side = breach.side](const Sighting &thread) {
    return !thread.isFirstFrame && thread.held[side] > 0;
  };
  return {.places = {breach.spot}, .test = holdsInCall, .locks = {lockOf(breach.side)}};
}

Outcome proveContextual(const Prover &prover) {
  const Program &program = prover.program;
  std::vector<Breach> breaches = findBreaches(program.flow, program.facts);
  if (prover.effort == Prover::Effort::Glance && !breaches.empty())
    return Outcome::unknown("no cheap proof applies");
  llvm::DenseSet<SpotId> breachSpots;
  for (const Breach &breach : breaches)
    breachSpots.insert(breach.spot);

  auto judge = [&](plain::SystemRun &run) { return findBreach(run, prover.query, 0); };
  Verdicts verdicts;
  for (const Breach &breach : breaches) {
    std::optional<Trace> trace = prover.find(roleIn(breach));
    if (trace)
      stopAtFirstBreach(*trace, breachSpots);
    if (verdicts.add(conclude(trace, judge, program, prover.query)))
      break;
  }
  return verdicts.take();
}

} // namespace
} // namespace locks

Outcome decideContextual(const Query &query) {
  auto isDisciplined = [](const Body &body) { return body.process || locks::usesOnlyBlocks(body); };
  if (llvm::all_of(query.object(0).as<System>().bodies, isDisciplined))
    return Outcome::holds();
  return locks::decideThreads(query, locks::proveContextual, searchBreach);
}

} // namespace parley
