// `included`, `equal` and `disjoint` between two graphs.

#include "backend/checks/Deciders.h"

#include "backend/graphs/Bounds.h"
#include "backend/graphs/Compare.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/Listings.h"
#include "backend/graphs/Witnesses.h"
#include "backend/graphs/lanes/LaneInclusion.h"
#include "backend/graphs/lanes/LaneTrace.h"

namespace parley {
namespace {

using Search = std::optional<Witness> (*)(const Nfa &, ObjectId, const Query &);

/// Tries the branches of each `par` in the order of the text, and in the opposite one.
std::optional<Witness> searchSamples(Search search, const Query &query) {
  Graph graph = query.object(0).as<Graph>();
  if (std::optional<Witness> witness = search(encodeSample(graph, query), query.objectId(1), query))
    return witness;
  for (NodeId par : parsToSplitIn(query.objectId(0), query))
    std::ranges::reverse(graph.nodes[par].branches);
  return search(encodeSample(graph, query), query.objectId(1), query);
}

/// Searches the scenarios of the first argument against the second.
std::optional<Witness> searchTrace(Search search, const Query &query) {
  if (!query.within && gainsByLanes(query.objectId(0), query) &&
      isCooperative(query.objectId(1), query))
    if (std::optional<Witness> witness = searchSamples(search, query))
      return witness;
  const Nfa &listings = listingsOf(query.objectId(0), query).automaton;
  std::optional<Nfa> bounded;
  if (query.within)
    bounded = restrictToBound(listings, *query.within, query.vocabulary(), query.budget);
  return search(bounded ? *bounded : listings, query.objectId(1), query);
}

std::optional<Witness> findLackingScenario(const Query &query) {
  ObjectId left = query.objectId(0);
  ObjectId right = query.objectId(1);
  if (gainsByLanes(left, query) && !hasTangledLoop(right, query)) {
    LaneInclusion found = includeByLanes(left, right, query);
    if (found.isProved || (found.witness && !query.within))
      return found.witness;
  }
  return searchTrace(findOutside, query);
}

Outcome failIfFound(const std::optional<Witness> &witness, const llvm::Twine &message,
                    const Query &query) {
  if (!witness)
    return Outcome::holds();
  Outcome outcome = Outcome::fails(message);
  outcome.witness = scheduleOf(*witness, query.vocabulary());
  return outcome;
}

Outcome include(const Query &query) {
  return failIfFound(findLackingScenario(query),
                     query.quoted(0) + " has a scenario that " + query.quoted(1) + " lacks", query);
}

Outcome separate(const Query &query) {
  Search search = findInside;
  if (hasTangledLoop(query.objectId(0), query))
    search = findListingInside;
  return failIfFound(searchTrace(search, query),
                     query.quoted(0) + " and " + query.quoted(1) + " have a scenario in common",
                     query);
}

Query swapped(const Query &query) { return query.with({query.arguments[1], query.arguments[0]}); }

/// The other direction may still have an answer when this one has none.
Outcome attempt(Outcome (*decider)(const Query &), const Query &query) {
  try {
    return decider(query);
  } catch (const Undecided &undecided) {
    query.budget.check();
    return Outcome::unknown(undecided.what());
  }
}

} // namespace

Outcome decideGraphInclusion(const Query &query) {
  return warnIfVacuous(include(query), query.objectId(0), query);
}

Outcome decideGraphEquality(const Query &query) {
  Outcome forwards = attempt(include, query);
  if (forwards.verdict == Verdict::Fails)
    return forwards;
  Outcome backwards = attempt(include, swapped(query));
  return warnIfVacuous(backwards.verdict == Verdict::Holds ? forwards : backwards,
                       query.objectId(0), query);
}

Outcome decideGraphDisjointness(const Query &query) {
  // The search surely ends if it runs against a cooperative graph, whose `par` it may not expand.
  auto easeOfReading = [&](size_t index) {
    ObjectId graph = query.objectId(index);
    return isCooperative(graph, query) ? 1 + int(gainsByLanes(graph, query)) : 0;
  };
  Query ordered = easeOfReading(1) >= std::max(easeOfReading(0), 1) ? query : swapped(query);
  Outcome outcome = attempt(separate, ordered);
  if (outcome.verdict == Verdict::Unknown)
    outcome = separate(swapped(ordered));
  return warnIfVacuous(warnIfVacuous(outcome, query.objectId(0), query), query.objectId(1), query);
}

} // namespace parley
