#include "backend/products/Unbounded.h"

#include "backend/graphs/Analyses.h"
#include "backend/products/Facts.h"
#include "backend/replay/Scenario.h"
#include "ir/support/Text.h"

namespace parley::products {
namespace {

/// Where a shortest loop through the event begins: at its node that is nearest to `start`.
Loc loopAround(const Crossing::Stride &stride, ObjectId view, const Query &query) {
  const Liveness &liveness = livenessOf(view, query);
  Components components = findComponents(liveness.edges);
  for (uint32_t node : liveness.reachedInOrder()) {
    auto isIt = [&](Occurrence each) {
      return each.event == stride.event && each.loc == stride.loc;
    };
    if (!components.cyclic[components.of[node]] ||
        llvm::none_of(liveness.graph.nodes[NodeId(node)].occurrences, isIt))
      continue;
    std::vector<uint32_t> round =
        shortestPath(liveness.edges, node, [&](uint32_t last) {
          return llvm::is_contained(liveness.edges.successors(last), node);
        }).value();
    uint32_t head = std::ranges::min(
        round, {}, [&](uint32_t each) { return liveness.distanceFromStart(NodeId(each)); });
    return liveness.graph.nodes[NodeId(head)].loc;
  }
  return stride.loc;
}

/// "receives Down from Server"
std::string spellDeed(EventId event, const Vocabulary &vocabulary) {
  return vocabulary.spell(event).substr(vocabulary.spell(vocabulary.events[event].process).size() +
                                        1);
}

void explainCycle(const Crossing &pump, const Weave &weave, const Query &query, Outcome &outcome) {
  const Vocabulary &vocabulary = query.vocabulary();
  for (auto [index, marked] : llvm::enumerate(pump.links)) {
    const Crossing::Stride &next = pump.run[pump.links[(index + 1) % pump.links.size()].from];
    std::string tail = " before it " + spellDeed(next.event, vocabulary);
    if (!marked.link.isRoom()) {
      const Crossing::Stride &receive = pump.run[marked.to];
      outcome.note(receive.loc, vocabulary.spell(receive.event) + tail);
      continue;
    }
    ObjectId view = weave.views[marked.link.view];
    const Crossing::Stride &send = marked.loop.front();
    outcome.note(loopAround(send, view, query), "this loop of " + quote(query.module()[view].name) +
                                                    " can repeat any number of times");
    outcome.note(send.loc, "in every round, " + vocabulary.spell(send.event) + tail);
  }
}

} // namespace

Outcome describeUnbounded(ObjectId product, const llvm::Twine &complaint, uint32_t bound,
                          const Query &query) {
  constexpr size_t longestWitness = 100'000;
  const Weave &weave = pairingOf(product, query).weave;
  const Crossing &pump = boundsOf(product, query).need.pump.value();
  // Each room link has a load of 2 before its loop adds to it.
  size_t rounds = std::max(bound, 2U) - 1;
  if (rounds * pump.roundLength() > longestWitness)
    rounds = 1;

  Outcome outcome = Outcome::fails(quote(query.module()[product].name) + " " + complaint);
  Witness &witness = outcome.witness.emplace(weaveScenario(pump, rounds, weave, query));
  Replay replayed = replay(witness, query.vocabulary());
  Witness longer = weaveScenario(pump, replayed.peak, weave, query);
  confirmReplay(replayed.peak >= rounds + 2 &&
                replay(longer, query.vocabulary()).peak > replayed.peak);
  std::string &remark = witness.steps[replayed.peakStep].remark;
  remark += (remark.empty() ? "" : "; ") + countOf(replayed.peak, "message") + " in transit";
  explainCycle(pump, weave, query, outcome);
  return outcome;
}

} // namespace parley::products
