#include "backend/products/Lints.h"

#include "backend/graphs/Analyses.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/products/Facts.h"
#include "backend/products/Unbounded.h"
#include "ir/checks/Flaw.h"
#include "ir/support/Text.h"

namespace parley::products {
namespace {

bool hasSafeViews(ObjectId product, const Query &query) {
  return llvm::none_of(weaveOf(product, query).views,
                       [&](ObjectId view) { return hazardOf(view, query).has_value(); });
}

Diagnostic describeEmpty(ObjectId product, const Query &query) {
  const Object &object = query.module()[product];
  const Weave &weave = weaveOf(product, query);
  Diagnostic warning = {Code::EmptyProduct, object.loc, quote(object.name) + " has no scenario"};
  for (ObjectId view : weave.views)
    if (isEmptyWhenTrimmed(traceOf(view, query)))
      return warning.note(query.module()[view].loc,
                          "its view " + quote(query.module()[view].name) + " has none");
  std::vector<std::string> shared;
  for (EventId action : weave.sharedActions())
    shared.push_back(quote(query.vocabulary().spell(action)));
  warning.message += ", as its views cannot agree on " + listOf(shared);
  return warning;
}

std::vector<Diagnostic> lintMeaningful(ObjectId product, Code code, const Query &query) {
  // An unsafe view has its own error.
  if (code == Code::SharedChannel || !hasSafeViews(product, query))
    return {};
  if (code == Code::EmptyProduct) {
    if (hasScenario(product, query) != false)
      return {};
    return {describeEmpty(product, query)};
  }
  if (!boundsOf(product, query).need.pump)
    return {};
  Outcome why = describeUnbounded(product, "is not cooperative, as it has no bound", 0, query);
  return {{code, query.module()[product].loc, why.message, why.notes, why.witness}};
}

} // namespace

std::vector<Diagnostic> lintProduct(ObjectId product, Code code, const Query &query) {
  try {
    weaveOf(product, query);
  } catch (const Flaw &clash) {
    return code == clash.diagnostic.code ? std::vector{clash.diagnostic}
                                         : std::vector<Diagnostic>();
  }
  return lintMeaningful(product, code, query);
}

std::string summarizeProduct(ObjectId product, const Query &query) {
  if (!lintProduct(product, Code::SharedChannel, query).empty())
    return "its views share a channel";
  const Weave &weave = weaveOf(product, query);
  std::string size = countOf(weave.views.size(), "view") + ", " +
                     countOf(weave.sharedActions().size(), "shared action");
  if (!hasSafeViews(product, query))
    return size + ", not safe";
  if (hasScenario(product, query) == false)
    return size + ", no scenario";
  const auto &[need, atMost] = boundsOf(product, query);
  if (!atMost)
    return size + (need.pump ? ", unbounded" : ", not monitored");
  return size + (need.bound == *atMost ? ", least bound " : ", bounded by ") +
         std::to_string(*atMost);
}

} // namespace parley::products
