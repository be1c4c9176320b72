#include "backend/products/Checks.h"

#include "backend/checks/Deciders.h"
#include "backend/derive/LateChoices.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/report/Overfull.h"
#include "backend/products/Facts.h"
#include "backend/products/Unbounded.h"
#include "backend/products/ViewRaces.h"
#include "backend/products/bounds/Searches.h"
#include "backend/products/graph/Graphs.h"
#include "ir/checks/Operation.h"

namespace parley::products {
namespace {

/// Views that are safe weave into scenarios only.
Outcome decideSafety(const Query &query) {
  for (ObjectId view : weaveOf(query.objectId(0), query).views) {
    Outcome outcome = decideSafe(query.with({view}));
    if (outcome.verdict == Verdict::Fails) {
      outcome.message = query.quoted(0) + " is not safe, as its view " + outcome.message;
      return outcome;
    }
  }
  return Outcome::holds();
}

/// A product has no node but those of its scenarios.
Outcome decideFinishing(const Query &query) {
  std::optional<bool> hasOne = hasScenario(query.objectId(0), query);
  if (!hasOne)
    return blameSharedActions(query.objectId(0), query);
  return *hasOne ? Outcome::holds() : Outcome::fails(query.quoted(0) + " has no scenario");
}

std::optional<Outcome> decideCooperation(const Query &query) {
  ObjectId product = query.objectId(0);
  if (Outcome safety = decideSafety(query); safety.verdict == Verdict::Fails)
    return safety;
  const Bounds &bounds = boundsOf(product, query);
  if (bounds.need.pump)
    return describeUnbounded(product, "is not cooperative, as it has no bound", 0, query);
  if (bounds.atMost && !findWildView(product, query))
    return Outcome::holds();
  return tryToBuild(product, query);
}

Outcome describeExcess(const Query &query) {
  std::optional<int32_t> bound = query.bound(1);
  std::string complaint = "has no bound on its channels";
  if (bound)
    complaint += ", so they must hold more than " + std::to_string(*bound);
  return describeUnbounded(query.objectId(0), complaint, bound.value_or(0), query);
}

/// The least bound is never below 1, so it does not tell whether 0 would do.
std::optional<Witness> findMessage(const Pairing &pairing, const Query &query) {
  std::set<Link> links = linksOf(pairing.lockstep, query.vocabulary());
  auto message = llvm::find_if(links, [](const Link &link) { return !link.isRoom(); });
  if (message == links.end())
    return std::nullopt;
  Crossing crossing = findCrossing(*message, 2, pairing.lockstep, query.budget).value();
  return weaveScenario({crossing.run}, 0, pairing.weave, query);
}

std::optional<Outcome> decideGivenBound(uint32_t bound, const Query &query) {
  ObjectId product = query.objectId(0);
  const Pairing &pairing = pairingOf(product, query);
  const auto &[need, atMost] = boundsOf(product, query);
  if (need.fullest && need.bound > bound)
    return overfull(*need.fullest, bound, "must", query);
  if (bound == 0)
    if (std::optional<Witness> witness = findMessage(pairing, query))
      return overfull(*witness, bound, "must", query);
  if (!pairing.lockstep.doubt || (atMost && *atMost <= bound))
    return warnIfEmpty(Outcome::holds(), product, query);
  return std::nullopt;
}

std::optional<Outcome> decideSomeSchedule(const Query &query) {
  ObjectId product = query.objectId(0);
  const auto &[need, atMost] = boundsOf(product, query);
  if (need.pump)
    return describeExcess(query);
  if (std::optional<int32_t> bound = query.bound(1))
    return decideGivenBound(*bound, query);
  if (!atMost)
    return tryToBuild(product, query);
  if (need.bound < *atMost && !tryToBuild(product, query))
    return std::nullopt;
  Outcome outcome = warnIfEmpty(Outcome::holds(), product, query);
  if (need.bound == *atMost)
    outcome.value = need.bound;
  else
    outcome.details.push_back("the least bound is between " + std::to_string(need.bound) + " and " +
                              std::to_string(*atMost));
  return outcome;
}

/// A schedule of the product is one of each view, on that view's channels.
std::optional<Outcome> decideEverySchedule(const Query &query) {
  auto isBounded = [&](ObjectId view) {
    Query ofView = query.with(query.arguments);
    ofView.arguments[0] = view;
    return (query.bound(1) ? decideForallBounded(ofView) : decideNoDivergence(ofView)).verdict ==
           Verdict::Holds;
  };
  if (llvm::all_of(weaveOf(query.objectId(0), query).views, isBounded))
    return Outcome::holds();
  if (boundsOf(query.objectId(0), query).need.pump)
    return describeExcess(query);
  return std::nullopt;
}

std::optional<Outcome> findNonLocalChoice(const Query &query) {
  ObjectId product = query.objectId(0);
  const auto &[need, atMost] = boundsOf(product, query);
  if (!query.options.reduce || need.bound != atMost)
    return std::nullopt;
  Outcome outcome = decideLateChoices(excerptOf(product, query), need.bound, SIZE_MAX, query);
  return outcome.verdict == Verdict::Fails ? std::optional(outcome) : std::nullopt;
}

std::optional<Outcome> decideShape(llvm::StringRef check, const Query &query) {
  if (check == "safe")
    return decideSafety(query);
  if (check == "can_finish")
    return decideFinishing(query);
  if (check == "cooperative")
    return decideCooperation(query);
  if (check == "exists_bounded")
    return decideSomeSchedule(query);
  if (check == "forall_bounded")
    return decideEverySchedule(query);
  if (check == "local_choice")
    return findNonLocalChoice(query);
  if (check == "race_free")
    return decideRacesFromViews(query);
  return std::nullopt;
}

} // namespace

std::optional<Outcome> decideFromViews(const Application &check, const Query &query) {
  const auto *first = std::get_if<ObjectId>(&query.arguments.front());
  if (first && isProduct(query.module()[*first]))
    if (std::optional<Outcome> outcome = decideShape(check.operation->name, query))
      return outcome;
  return decideOnParts(check, query);
}

} // namespace parley::products
