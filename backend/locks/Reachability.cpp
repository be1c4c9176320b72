#include "backend/locks/Reachability.h"

#include "backend/checks/Deciders.h"
#include "backend/locks/Judge.h"
#include "backend/locks/Strategy.h"
#include "backend/locks/Vacuity.h"
#include "backend/locks/goals/PatternGoal.h"
#include "passes/locks/Fragment.h"

#include <map>

namespace parley {
namespace locks {

Outcome proveRaceFree(const Prover &prover) {
  const Flow &flow = prover.program.flow;
  // By resource: a thread that writes it, and one that touches it in any way.
  std::map<ResourceId, std::array<Role, 2>> rivals;
  for (SpotId spot : flow.spots.ids())
    for (ResourceId resource : flow.spots[spot].resources) {
      auto &[writer, other] = rivals[resource];
      if (flow.at(spot).kind == Instruction::Kind::Write)
        writer.places.push_back(spot);
      other.places.push_back(spot);
    }
  Verdicts verdicts;
  for (const auto &roles : llvm::make_second_range(rivals))
    if (verdicts.add(prover.ruleOut(roles, [](plain::SystemRun &run) { return run.race(); })))
      break;
  return verdicts.take();
}

Outcome proveUnreachable(const Prover &prover) {
  const Query &query = prover.query;
  std::vector<Role> roles;
  for (const LetterClass *letters : classesIn(query))
    roles.push_back(roleOf(*letters, prover.program));
  // Each further thread multiplies the search, and two are often enough for a proof.
  for (size_t second = 1; roles.size() > 2 && second < roles.size(); ++second)
    for (size_t first = 0; first < second; ++first)
      if (!prover.mayHappen({roles[first], roles[second]}))
        return Outcome::holds();
  return prover.ruleOut(roles, [&](plain::SystemRun &run) { return findClasses(run, query, 0); });
}

Outcome proveNever(const Prover &prover) {
  // A pattern is about every thread, so with guesses the search would outgrow the explorer's.
  const Program &program = prover.program;
  if (prover.effort == Prover::Effort::Glance ||
      (findEscape(program.flow.frames.system) && isBounded(program.flow, program.facts)))
    return Outcome::unknown("no cheap proof applies");
  const Query &query = prover.query;
  PatternGoal goal(program, query.object(1).as<Pattern>(), query.budget);
  auto judge = [&](plain::SystemRun &run) { return findThreadPattern(run, query, 0); };
  return conclude(findTrace(program, goal, query), judge, program, query);
}

} // namespace locks

Outcome decideDataRaces(const Query &query) {
  Outcome outcome = locks::decideThreads(query, locks::proveRaceFree, searchRace);
  locks::warnOfNoResources(query, outcome);
  return outcome;
}

Outcome decideUnreachable(const Query &query) {
  Outcome outcome = locks::decideThreads(query, locks::proveUnreachable, searchClasses);
  locks::warnOfEmptyClasses(query, outcome);
  return outcome;
}

Outcome decideNeverThreads(const Query &query) {
  Outcome outcome = locks::decideThreads(query, locks::proveNever, searchThreadPattern);
  locks::warnOfEmptyClasses(query, outcome);
  return outcome;
}

} // namespace parley
