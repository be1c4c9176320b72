#include "backend/graphs/Listings.h"

#include "backend/automata/Minimize.h"
#include "backend/derive/BoundedSchedules.h"
#include "backend/derive/NormalForm.h"
#include "backend/graphs/Analyses.h"
#include "backend/graphs/Bounds.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/Residuals.h"
#include "ir/support/Text.h"
#include "passes/graph/Trace.h"

namespace parley {

const Listings &listingsOf(ObjectId graph, const Query &query) {
  requireSafe(graph, query);
  auto encode = [&]() -> Listings {
    const Liveness &liveness = livenessOf(graph, query);
    try {
      return {encodeTrace(liveness, query.vocabulary(), query.budget).automaton};
    } catch (const TangledLoop &) {
      return {encodeOnCredit(liveness, query.vocabulary(), query.budget), /*isTangled=*/true};
    }
  };
  return query.workspace.cached<Listings>(graph, encode);
}

/// Every scenario has a schedule within the least bound, and cooperativeness makes those regular.
const Nfa &untangledTraceOf(ObjectId graph, const Query &query) {
  if (!isCooperative(graph, query))
    throw TangledLoop();
  auto untangle = [&] {
    const Vocabulary &vocabulary = query.vocabulary();
    const Nfa &listings = listingsOf(graph, query).automaton;
    auto least = findLeastBound(TraceMap(listings, vocabulary), query.budget);
    if (std::holds_alternative<Pump>(least))
      throw Undecided(quote(query.module()[graph].name) + " has no bound on its channels");
    Nfa merged = reduce(listings, query.budget);
    Residuals residuals(merged, vocabulary, query.budget);
    BoundedSchedules space(merged, std::get<uint32_t>(least), vocabulary, query.budget, &residuals);
    return Trace{normalSchedules(space, vocabulary, query.budget)};
  };
  return query.workspace.cached<Trace>(graph, untangle).automaton;
}

} // namespace parley
