// Checks on the bounded parts of products. Most checks speak of all scenarios of a product, so a
// failure on a part is real. On the right of `included` and `conforms` it is a proof that is.

#include "backend/products/Checks.h"

#include "backend/checks/Decide.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/bounds/TraceMap.h"
#include "backend/products/Facts.h"
#include "backend/products/Membership.h"
#include "backend/products/Unbounded.h"
#include "backend/products/Unwoven.h"
#include "backend/products/graph/Graphs.h"
#include "ir/checks/Operation.h"

namespace parley::products {
namespace {

class PartChecker {
public:
  PartChecker(const Application &check, const Query &query)
      : check(check), name(check.operation->name), query(query) {}

  std::optional<Outcome> run() {
    if (!isProductAt(0) && !isProductAt(1))
      return std::nullopt;
    if (name == "equal")
      return bothInclusions();
    if (name == "included" && isProductAt(0) && isProductAt(1) && isSameProduct())
      return Outcome::holds();
    if (name == "disjoint" && !isProductAt(1) && canReadFromViews(0))
      return decideDisjointnessFromViews(query.with({query.arguments[1], query.arguments[0]}));
    if (std::optional<Outcome> outcome = decideUnwoven())
      return outcome;
    if (isProductAt(0) && needsParts(query.objectId(0)))
      open.push_back(0);
    bool readsViews = isProductAt(1) && canReadFromViews(1);
    if (isProductAt(1) && !readsViews && needsParts(query.objectId(1)))
      open.push_back(1);
    if (open.empty() && readsViews)
      return name == "included" ? decideInclusionInViews(query)
                                : decideDisjointnessFromViews(query);
    if (open.empty())
      return std::nullopt;
    if (std::optional<Outcome> outcome = outgrowGraph())
      return outcome;
    return tryBounds();
  }

private:
  bool isProductAt(size_t index) const {
    const auto *id =
        index < query.arguments.size() ? std::get_if<ObjectId>(&query.arguments[index]) : nullptr;
    return id && isProduct(query.module()[*id]);
  }
  bool isOpen(size_t index) const { return llvm::is_contained(open, index); }
  bool isOnRight(size_t index) const {
    return index == 1 && (name == "included" || name == "conforms");
  }
  /// A run within the bound may begin a scenario that is not.
  bool isNarrowed() const { return query.within && name != "conforms"; }

  bool isSameProduct() const {
    const Weave &weave = weaveOf(query.objectId(0), query);
    for (ObjectId view : weave.views)
      requireSafe(view, query);
    return weave.isSameAs(weaveOf(query.objectId(1), query));
  }

  bool canReadFromViews(size_t index) const {
    ObjectId product = query.objectId(index);
    return hasFixedShares(product, query) &&
           (name == "included" || (name == "disjoint" && !findWildView(product, query)));
  }

  bool hasGraph(size_t index) const {
    return std::holds_alternative<std::shared_ptr<const Graph>>(query.object(index).body);
  }

  /// Most faults need no subtle interleaving, nor do many proofs, and the graph of all the
  /// interleavings may be huge.
  std::optional<Outcome> decideUnwoven() const {
    if (!isProductAt(0) || name == "exists_bounded")
      return std::nullopt;
    if (name == "never")
      if (std::optional<Outcome> outcome = decideNeverUnwoven(query))
        return outcome;
    if (hasGraph(0))
      return std::nullopt;
    Application onSample = check;
    onSample.arguments[0] = sampleOf(query.objectId(0), query);
    Outcome outcome = decide(onSample, query);
    if (outcome.verdict == Verdict::Fails ||
        (outcome.verdict == Verdict::Holds && isProductAt(1) && isWeavingUnseen(query)))
      return outcome;
    return name == "satisfies" ? proveFormulaUnwoven(query) : std::nullopt;
  }

  Outcome bothInclusions() const {
    const Operation *included = llvm::find_if(allOperations(), [&](const Operation &row) {
      return row.name == "included" && row.signature == check.operation->signature;
    });
    Outcome forwards = decide({included, query.arguments}, query);
    if (forwards.verdict == Verdict::Fails)
      return forwards;
    Outcome backwards = decide({included, {query.arguments[1], query.arguments[0]}}, query);
    return backwards.verdict == Verdict::Holds ? forwards : backwards;
  }

  bool needsParts(ObjectId product) {
    std::optional<uint32_t> atMost = boundsOf(product, query).atMost;
    if (isNarrowed() && atMost > uint32_t(*query.within) && !findWildView(product, query))
      return true;
    std::optional<Outcome> why = tryToBuild(product, query);
    if (why)
      doubt = *why;
    return why.has_value();
  }

  /// A bound that all the scenarios on the other side of a comparison keep, if one is known.
  std::optional<uint32_t> boundOfOtherSide() const {
    if (open.size() != 1 || (name != "included" && name != "disjoint"))
      return std::nullopt;
    size_t other = 1 - open.front();
    if (hasGraph(other))
      return TraceMap(traceOf(query.objectId(other), query), query.vocabulary()).peak;
    return isProductAt(other) ? boundsOf(query.objectId(other), query).atMost : std::nullopt;
  }

  /// An unbounded product lies in no graph.
  std::optional<Outcome> outgrowGraph() const {
    if (name != "included" || query.within || !isOpen(0) ||
        !boundsOf(query.objectId(0), query).need.pump)
      return std::nullopt;
    std::optional<uint32_t> bound = boundOfOtherSide();
    if (!bound)
      return std::nullopt;
    return describeUnbounded(
        query.objectId(0), "has no bound, so it has a scenario that " + query.quoted(1) + " lacks",
        *bound, query);
  }

  /// The bound whose part has every scenario that the check could look at.
  std::optional<uint32_t> decisiveBound() const {
    if (isNarrowed())
      return *query.within;
    return name == "disjoint" || isOnRight(open.front()) ? boundOfOtherSide() : std::nullopt;
  }

  Outcome tryBounds() {
    constexpr uint32_t trials = 3;
    if (std::optional<uint32_t> bound = decisiveBound())
      return tryBound(*bound, Effort::Full).value_or(doubt);
    uint32_t first = name == "exists_bounded" ? uint32_t(query.bound(1).value_or(0)) + 1 : 1;
    for (uint32_t bound = first; bound < first + trials && !isOutOfStates; ++bound)
      if (std::optional<Outcome> outcome = tryBound(bound, Effort::Trial))
        return *outcome;
    if (clearUpTo)
      doubt.note({}, "it holds of the scenarios that have a schedule within " +
                         llvm::Twine(*clearUpTo));
    if (!query.within && name != "conforms" && check.operation->allowsWithin())
      doubt.note({}, "'within' would narrow the question to such schedules");
    return doubt;
  }

  std::optional<Outcome> tryBound(uint32_t bound, Effort effort) {
    Application onParts = check;
    bool seesAll = true;
    bool isExact = true;
    for (size_t index : open) {
      std::optional<Part> part = partOf(query.objectId(index), bound, effort, query);
      isOutOfStates = !part;
      if (!part)
        return std::nullopt;
      onParts.arguments[index] = part->graph;
      isExact = isExact && part->isExact;
      seesAll = seesAll && (isOnRight(index) || (part->isExact && effort == Effort::Full));
    }
    Outcome outcome = decide(onParts, query);
    if (outcome.verdict == Verdict::Unknown)
      return outcome.code || effort == Effort::Full ? std::optional(outcome) : std::nullopt;
    if (outcome.verdict == Verdict::Fails)
      return isReal(outcome) ? std::optional(outcome) : std::nullopt;
    // What is vacuous of a part need not be so of the product.
    if (!isNarrowed() || !isExact)
      outcome.diagnostics.clear();
    if (isExact && name != "exists_bounded")
      clearUpTo = bound;
    return seesAll ? std::optional(outcome) : std::nullopt;
  }

  /// A product on the right may have the witness outside its part.
  bool isReal(const Outcome &failure) const {
    if (!isOpen(1) || !isOnRight(1))
      return true;
    return !hasRun(query.objectId(1), failure.witness.value(),
                   name == "conforms" ? Extent::Beginning : Extent::Whole, query);
  }

  const Application &check;
  llvm::StringRef name;
  const Query &query;
  /// The arguments that are replaced by parts.
  llvm::SmallVector<size_t, 2> open;
  Outcome doubt = Outcome::unknown("no part of the product settles it");
  std::optional<uint32_t> clearUpTo;
  bool isOutOfStates = false;
};

} // namespace

std::optional<Outcome> decideOnParts(const Application &check, const Query &query) {
  static constexpr llvm::StringLiteral aboutEachScenario[] = {
      "exists_bounded", "forall_bounded", "included",  "equal",
      "disjoint",       "conforms",       "satisfies", "never"};
  if (!llvm::is_contained(aboutEachScenario, check.operation->name))
    return std::nullopt;
  return PartChecker(check, query).run();
}

} // namespace parley::products
