#include "backend/derive/implement/Examiner.h"

#include "backend/graphs/Compare.h"
#include "backend/systems/Runs.h"

namespace parley::implement {

Examiner::Examiner(const Query &query)
    : query(query), candidate(query.module().add({ObjectKind::System,
                                                  "implementation(" + query.object(0).name + ")",
                                                  query.object(0).loc})) {
  // Which machines come out must not depend on the command line.
  this->query.options = {};
}

Grade Examiner::grade(const Design &design, size_t stateLimit) {
  query.workspace.forget(candidate);
  query.module()[candidate].body =
      makeBody(toSystem(design, query.object(0).loc, query.vocabulary()));
  if (!isExact(stateLimit))
    return Grade::NotExact;
  Verdict verdict = searchDeadlock(query.with({candidate}), {.states = stateLimit}).verdict;
  if (verdict == Verdict::Unknown)
    return Grade::MayDeadlock;
  return verdict == Verdict::Holds ? Grade::FreeOfDeadlock : Grade::Deadlocks;
}

bool Examiner::isExact(size_t stateLimit) const {
  auto judge = [&](const RunAutomaton &runs) {
    return findPathOutside(runs.nfa, query.objectId(0), query) ? Outcome::fails("")
                                                               : Outcome::holds();
  };
  return examineRuns(candidate, Runs::Complete, query, judge, {.states = stateLimit}).verdict ==
         Verdict::Holds;
}

} // namespace parley::implement
