#include "frontend/import/Importer.h"
#include "frontend/import/diagram/Diagram.h"
#include "frontend/import/diagram/Measure.h"
#include "ir/graph/GraphBuilder.h"
#include "ir/graph/LoopsInPar.h"
#include "ir/support/Text.h"

#include "llvm/Support/SaveAndRestore.h"

namespace parley {
namespace {

using Kind = Fragment::Kind;
using Span = GraphBuilder::Span;

class Inliner {
public:
  Inliner(const Diagram &diagram, Importer &importer, Loc loc)
      : diagram(diagram), importer(importer), builder(loc) {}

  void add(FragmentId id);
  Graph finish() && { return std::move(builder).finish(); }

private:
  /// One inlined copy of a chart.
  struct Copy {
    /// Each copy has pairs of its own, so that two copies under a `par` keep their messages apart.
    llvm::DenseMap<PairId, PairId> pairs;
    /// The nodes that lead straight to the end of the chart.
    std::vector<NodeId> breaks;
    bool insidePar = false;
  };

  void addParts(const Fragment &fragment);
  Span partsAsNode(const Fragment &fragment);
  void addEvents(const Fragment &fragment);
  void addParallel(const Fragment &fragment);
  void addRepeat(const Fragment &fragment);
  void addBreak(const Fragment &fragment);
  void addChart(const Fragment &fragment);
  void addFlow(const Fragment &fragment, Span terminals);

  const Diagram &diagram;
  Importer &importer;
  GraphBuilder builder;
  Copy *copy = nullptr;
};

void Inliner::add(FragmentId id) {
  importer.budget.check();
  const Fragment &fragment = diagram[id];
  auto parts = [&] { addParts(fragment); };
  switch (fragment.kind) {
  case Kind::Events:
    return addEvents(fragment);
  case Kind::Sequence:
    return parts();
  case Kind::Choice:
    return builder.choice(fragment.loc, fragment.parts.size(),
                          [&](size_t index) { add(fragment.parts[index]); });
  case Kind::Parallel:
    return addParallel(fragment);
  case Kind::Optional:
    return builder.opt(fragment.loc, parts);
  case Kind::Repeat:
    return addRepeat(fragment);
  case Kind::Break:
    return addBreak(fragment);
  case Kind::Chart:
    return addChart(fragment);
  case Kind::Reference:
    return builder.reference(fragment.loc, parts);
  case Kind::Flow:
    return builder.subgraph(fragment.loc, [&](Span terminals) { addFlow(fragment, terminals); });
  }
}

void Inliner::addParts(const Fragment &fragment) {
  for (FragmentId part : fragment.parts)
    add(part);
}

Span Inliner::partsAsNode(const Fragment &fragment) {
  return builder.node("", fragment.loc, [&] { addParts(fragment); });
}

void Inliner::addEvents(const Fragment &fragment) {
  for (auto [event, loc, pair, reference] : fragment.events) {
    if (pair) {
      PairId &own = copy->pairs[pair];
      pair = own = own ? own : builder.newPair();
    }
    builder.event(event, loc, pair);
  }
}

void Inliner::addParallel(const Fragment &fragment) {
  llvm::SaveAndRestore inside(copy->insidePar, true);
  std::vector<NodeId> nodes;
  builder.par(fragment.loc, fragment.parts.size(), [&](size_t index) {
    add(fragment.parts[index]);
    nodes.push_back(builder.cursor());
  });
  for (auto [before, after] : fragment.arcs)
    builder.order(nodes[before], nodes[after]);
}

void Inliner::addRepeat(const Fragment &fragment) {
  Rounds rounds = fragment.rounds;
  if (rounds == Rounds())
    return builder.loop(fragment.loc, [&] { addParts(fragment); });

  // A chain of rounds, any of which may be the last once there have been enough.
  builder.subgraph(fragment.loc, [&](Span terminals) {
    Span round = {terminals.entry, terminals.entry};
    for (uint32_t done = 0; done < rounds.most.value_or(rounds.least); ++done) {
      NodeId previous = round.exit;
      round = partsAsNode(fragment);
      builder.edge(previous, round.entry);
      if (done >= rounds.least)
        builder.edge(previous, terminals.exit);
    }
    if (!rounds.most)
      builder.edge(round.exit, round.entry);
    builder.edge(round.exit, terminals.exit);
  });
}

void Inliner::addBreak(const Fragment &fragment) {
  if (copy->insidePar) {
    importer.approximate(fragment.loc, "an exception inside a 'par' is read as an option, after "
                                       "which the chart goes on");
    return builder.opt(fragment.loc, [&] { addParts(fragment); });
  }
  builder.subgraph(fragment.loc, [&](Span terminals) {
    Span body = partsAsNode(fragment);
    builder.edge(terminals.entry, body.entry);
    builder.edge(terminals.entry, terminals.exit);
    copy->breaks.push_back(body.exit);
  });
}

void Inliner::addChart(const Fragment &fragment) {
  Copy own;
  llvm::SaveAndRestore inside(copy, &own);
  addParts(fragment);
  if (own.breaks.empty())
    return;
  builder.subgraph(fragment.loc, [&](Span terminals) {
    builder.edge(terminals.entry, terminals.exit);
    for (NodeId node : own.breaks)
      builder.edge(node, terminals.exit);
  });
}

void Inliner::addFlow(const Fragment &fragment, Span terminals) {
  std::vector<Span> nodes;
  nodes.reserve(fragment.parts.size());
  for (FragmentId part : fragment.parts)
    nodes.push_back(
        builder.node(toName(diagram[part].name), diagram[part].loc, [&] { add(part); }));
  for (auto [source, target] : fragment.arcs)
    builder.edge(source == Fragment::start ? terminals.entry : nodes[source].exit,
                 target == Fragment::end ? terminals.exit : nodes[target].entry);
}

} // namespace

std::optional<Graph> buildGraph(const Diagram &diagram, FragmentId root, Importer &importer) {
  if (!canInline(diagram, root, importer))
    return std::nullopt;
  Inliner inliner(diagram, importer, diagram[root].loc);
  inliner.add(root);
  Graph graph = std::move(inliner).finish();
  if (!checkLoopsInPar(graph, importer.vocabulary, importer.diagnostics))
    return std::nullopt;
  return graph;
}

} // namespace parley
