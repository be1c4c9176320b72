#include "backend/graphs/GraphFacts.h"

#include "backend/graphs/Analyses.h"
#include "backend/graphs/Listings.h"
#include "ir/support/Text.h"
#include "passes/graph/Safety.h"
#include "passes/graph/loops/Surplus.h"

namespace parley {
namespace {

struct SplitWalks {
  std::array<std::optional<std::vector<SplitWalk>>, 2> byKind;
};

} // namespace

const Liveness &livenessOf(ObjectId graph, const Query &query) {
  return query.workspace.cached<Liveness>(
      graph, [&] { return Liveness(query.module()[graph].as<Graph>()); });
}

const std::optional<Hazard> &hazardOf(ObjectId graph, const Query &query) {
  return query.workspace.cached<std::optional<Hazard>>(graph, [&] {
    return findHazard(livenessOf(graph, query), query.vocabulary(), query.budget);
  });
}

const std::vector<SplitWalk> &splitWalksOf(ObjectId graph, CutKind kind, const Query &query) {
  auto &known = query.workspace.cached<SplitWalks>(graph, [] { return SplitWalks(); });
  std::optional<std::vector<SplitWalk>> &walks = known.byKind[size_t(kind)];
  if (walks)
    return *walks;
  const auto &loops = query.workspace.cached<std::vector<Loop>>(
      graph, [&] { return findLoops(livenessOf(graph, query), query.vocabulary()); });
  std::vector<SplitWalk> found;
  for (const Loop &loop : loops) {
    std::optional<SplitWalk> walk = findSplitWalk(loop, kind, query.budget);
    if (!walk && kind == CutKind::OneWay)
      walk = findSurplusWalk(loop, livenessOf(graph, query), query.vocabulary(), query.budget);
    if (walk)
      found.push_back(std::move(*walk));
  }
  return walks.emplace(std::move(found));
}

void requireSafe(ObjectId graph, const Query &query) {
  if (hazardOf(graph, query))
    throw Undecided(quote(query.module()[graph].name) + " is not safe");
}

const Nfa &traceOf(ObjectId graph, const Query &query) {
  const Listings &listings = listingsOf(graph, query);
  return listings.isTangled ? untangledTraceOf(graph, query) : listings.automaton;
}

bool isCooperative(ObjectId graph, const Query &query) {
  return !hazardOf(graph, query) && splitWalksOf(graph, CutKind::Silent, query).empty();
}

Outcome warnIfVacuous(Outcome outcome, ObjectId graph, const Query &query) {
  const Liveness &liveness = livenessOf(graph, query);
  if (outcome.verdict == Verdict::Holds && !liveness.canFinish(liveness.graph.start()))
    outcome.diagnostics.push_back(
        {Code::Vacuous,
         {},
         "this holds only because " + quote(query.module()[graph].name) + " has no scenario"});
  return outcome;
}

} // namespace parley
