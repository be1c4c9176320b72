// The checks that ask whether a graph has some fault.

#include "backend/graphs/decide/Shape.h"

#include "backend/checks/Deciders.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/report/Faults.h"

namespace parley {
namespace {

Faults faultsOf(const Query &query) { return {query.objectId(0), query, 1}; }

Faults faultsOfSafe(const Query &query) {
  requireSafe(query.objectId(0), query);
  return faultsOf(query);
}

Outcome holdsUnless(std::vector<Diagnostic> faults, llvm::StringRef complaint, const Query &query) {
  return faults.empty() ? Outcome::holds() : failureOf(std::move(faults.front()), complaint, query);
}

} // namespace

Outcome decideSafe(const Query &query) {
  return holdsUnless(faultsOf(query).unsafePath(), "is not safe", query);
}

Outcome decideCanFinish(const Query &query) {
  return holdsUnless(faultsOf(query).deadEnds(), "cannot always finish", query);
}

Outcome decideCooperative(const Query &query) {
  Outcome safety = decideSafe(query);
  if (safety.verdict != Verdict::Holds)
    return safety;
  return holdsUnless(faultsOf(query).splitLoops(CutKind::Silent), "is not cooperative", query);
}

Outcome decideNoDivergence(const Query &query) {
  return holdsUnless(faultsOfSafe(query).splitLoops(CutKind::OneWay),
                     "has no bound on its channels", query);
}

Outcome decideWrittenChoices(const Query &query) {
  return holdsUnless(faultsOfSafe(query).nonLocalChoices(), "has a non-local choice", query);
}

Outcome decideChartRaces(const Query &query) {
  return warnIfVacuous(holdsUnless(faultsOfSafe(query).race(), "has a race", query),
                       query.objectId(0), query);
}

} // namespace parley
