#include "backend/products/graph/Graphs.h"

#include "backend/automata/Minimize.h"
#include "backend/checks/Decide.h"
#include "backend/checks/Deciders.h"
#include "backend/derive/NormalForm.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/TraceGraph.h"
#include "backend/graphs/bounds/TraceMap.h"
#include "backend/products/Facts.h"
#include "ir/support/Text.h"

namespace parley::products {
namespace {

/// The product has no graph, or none that can be found.
struct NoGraph : Undecided {
  explicit NoGraph(Outcome reason) : Undecided(reason.message), reason(std::move(reason)) {}
  Outcome reason;
};

/// Names each node after the declared node that its first event comes from.
void takeOverNames(Graph &graph, const Weave &weave, const Query &query) {
  llvm::DenseMap<uint32_t, const std::string *> nameAt;
  for (ObjectId view : weave.views)
    for (const Node &node : query.module()[view].as<Graph>().nodes)
      for (const Occurrence &occurrence : node.occurrences)
        nameAt.try_emplace(occurrence.loc.begin, &node.name);
  for (Node &node : graph.nodes) {
    if (node.occurrences.empty())
      continue;
    node.loc = node.occurrences.front().loc;
    if (const std::string *name = nameAt.lookup(node.loc.begin))
      node.name = *name;
  }
}

Object::Body graphOfSchedules(const Nfa &schedules, ObjectId product, const Query &query) {
  Graph graph = graphOfTrace(schedules, query.vocabulary(), query.module()[product].loc);
  takeOverNames(graph, weaveOf(product, query), query);
  return makeBody(std::move(graph));
}

/// Messages call the new object by the product's name.
ObjectId addStandIn(const Nfa &schedules, ObjectId product, const Query &query) {
  const Object &object = query.module()[product];
  return query.module().add(
      {ObjectKind::Graph, object.name, object.loc, graphOfSchedules(schedules, product, query)});
}

struct NormalSchedules {
  Nfa automaton;
  bool isExact;
};

/// A short word for each of the first few ways on from a fork.
Nfa fewWordsOf(const Nfa &schedules, const Vocabulary &vocabulary) {
  constexpr size_t mostWords = 8;
  TraceMap map(schedules, vocabulary);
  Nfa few;
  for (State fork : SearchTree(toDigraph(schedules), Nfa::initial).order) {
    for (Place place : map.placesAt(fork)) {
      if (schedules.states[fork].moves.size() < 2 || few.states.front().moves.size() == mostWords)
        break;
      State last = Nfa::initial;
      for (const Move &move : map.pathThrough(place)) {
        State next = few.addState();
        few.addMove(std::exchange(last, next), move.letter, next, move.loc);
      }
      few.states[last].accepting = true;
    }
  }
  return few;
}

std::optional<NormalSchedules> findNormalSchedules(const Weave &weave, uint32_t bound,
                                                   WeavingLimits limits, const Query &query) {
  try {
    WovenSchedules space(weave, bound, limits, query);
    Nfa automaton = normalSchedules(space, query.vocabulary(), query.budget);
    return NormalSchedules{std::move(automaton), !space.lostWords()};
  } catch (const TooManyStates &) {
    return std::nullopt;
  }
}

/// Few gaps cost little and keep most scenarios, so more are tried only while they can be afforded.
std::optional<NormalSchedules> tryNormalSchedules(const Weave &weave, uint32_t bound,
                                                  const Query &query) {
  std::optional<NormalSchedules> best;
  for (size_t gaps = 2; gaps <= trialLimits.gaps && !(best && best->isExact); gaps *= 2) {
    auto found = findNormalSchedules(weave, bound, {gaps, trialLimits.states}, query);
    if (!found)
      break;
    best = std::move(found);
  }
  return best;
}

Object::Body wholeGraphOf(ObjectId product, const Query &query) {
  std::string name = quote(query.module()[product].name);
  const Bounds &bounds = boundsOf(product, query);
  if (bounds.need.pump)
    throw NoGraph(Outcome::unknown(name + " has no bound, so no graph has its scenarios"));
  ObjectId wild = findWildView(product, query);
  if (wild) {
    Lockstep all = readTogether(weaveOf(product, query), Lockstep::Joint::SharedProcesses, query);
    if (!all.doubt)
      return graphOfSchedules(reduce(all.schedules(), query.budget), product, query);
  }
  if (!bounds.atMost)
    throw NoGraph(blameSharedActions(product, query));
  std::optional<Part> part = partOf(product, *bounds.atMost, Effort::Full, query);
  if (!part || !part->isExact)
    throw NoGraph(Outcome::unknown("no graph of " + name + " was found, as its view " +
                                   quote(query.module()[wild].name) + " is not cooperative"));
  return query.module()[part->graph].body;
}

} // namespace

ObjectId findWildView(ObjectId product, const Query &query) {
  for (ObjectId view : weaveOf(product, query).views)
    if (!isTame(view, query))
      return view;
  return {};
}

std::optional<Part> partOf(ObjectId product, uint32_t bound, Effort effort, const Query &query) {
  using Parts = std::map<uint32_t, Part>;
  auto &known = query.workspace.cached<Parts>(product, [] { return Parts(); });
  if (known.contains(bound))
    return known.at(bound);
  const Weave &weave = weaveOf(product, query);
  std::optional<NormalSchedules> schedules = effort == Effort::Full && !findWildView(product, query)
                                                 ? findNormalSchedules(weave, bound, {}, query)
                                                 : tryNormalSchedules(weave, bound, query);
  if (!schedules)
    return std::nullopt;
  return known[bound] = {addStandIn(schedules->automaton, product, query), schedules->isExact};
}

ObjectId sampleOf(ObjectId product, const Query &query) {
  struct Sample {
    ObjectId graph;
  };
  auto make = [&] {
    return Sample{addStandIn(pairingOf(product, query).lockstep.schedules(), product, query)};
  };
  return query.workspace.cached<Sample>(product, make).graph;
}

Nfa excerptOf(ObjectId product, const Query &query) {
  return fewWordsOf(pairingOf(product, query).lockstep.schedules(), query.vocabulary());
}

std::optional<Outcome> tryToBuild(ObjectId product, const Query &query) {
  try {
    build(product, query);
    return std::nullopt;
  } catch (const NoGraph &failure) {
    return failure.reason;
  }
}

} // namespace parley::products

parley::Object::Body parley::buildProduct(const Query &query) {
  // What is known of the product is kept with its object, and equal derivations are one object.
  for (ObjectId id(0);; ++id.index) {
    const Object &object = query.module()[id];
    if (products::isProduct(object) && object.derivation->arguments == query.arguments)
      return products::wholeGraphOf(id, query);
  }
}
