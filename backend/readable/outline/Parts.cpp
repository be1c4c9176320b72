// Each edge that carries something becomes a part. So does a junction, unless such an edge is its
// only way in or its only way out, and stands in for it.

#include "backend/readable/outline/Parts.h"

#include "ir/print/Print.h"

namespace parley::outline {
namespace {

class PartMaker {
public:
  PartMaker(Flow &flow, Pieces &pieces, const Namer &namer)
      : flow(flow), pieces(pieces), namer(namer), edges(flow.takeEdges()), ports(flow.size()) {}

  Stretch run() {
    for (Flow::Edge &edge : edges) {
      if (edge.source == edge.target) {
        ports[edge.source].loop = std::move(edge.stretch);
        continue;
      }
      ports[edge.source].out.push_back(&edge);
      ports[edge.target].in.push_back(&edge);
    }
    for (Flow::Junction terminal : {Flow::start, Flow::end})
      ports[terminal].part = addPart({}, {});
    for (Flow::Junction junction = 0; junction < ports.size(); ++junction)
      addPartsAt(junction);
    for (Port &port : ports)
      passLoopOn(port);
    llvm::for_each(edges, [&](const Flow::Edge &edge) { connect(edge); });
    nameParts();
    return pieces.make(std::move(graph), std::move(bodies));
  }

private:
  struct Port {
    llvm::SmallVector<Flow::Edge *, 1> in;
    llvm::SmallVector<Flow::Edge *, 1> out;
    Stretch loop;
    /// Its own, unless an edge stands in for it.
    std::optional<uint32_t> part;
    const Flow::Edge *standIn = nullptr;
  };

  uint32_t addPart(Stretch body, Loc loc) {
    graph.parts.push_back({.loc = loc});
    bodies.push_back(std::move(body));
    return bodies.size() - 1;
  }

  const Flow::Edge *findStandIn(const Port &port) const {
    for (const auto *side : {&port.in, &port.out})
      if (side->size() == 1 &&
          (partOf.contains(side->front()) || !side->front()->stretch.isBlank()))
        return side->front();
    return nullptr;
  }

  void addPartsAt(Flow::Junction junction) {
    Port &port = ports[junction];
    bool isGone = port.in.empty() && port.out.empty() && port.loop.isBlank();
    port.standIn = port.part ? nullptr : findStandIn(port);
    if (!port.part && !port.standIn && !isGone)
      port.part = addPart(std::exchange(port.loop, {}), flow.traitsOf(junction).loc);
    for (Flow::Edge *edge : port.out)
      if (!edge->stretch.isBlank())
        partOf[edge] = addPart(std::move(edge->stretch), flow.traitsOf(junction).loc);
  }

  void passLoopOn(Port &port) {
    if (!port.standIn)
      return;
    port.part = partOf[port.standIn];
    Stretch &body = bodies[*port.part];
    if (&ports[port.standIn->source] == &port)
      std::swap(body, port.loop);
    body.append(std::move(port.loop));
  }

  void connect(const Flow::Edge &edge) {
    if (edge.source == edge.target)
      return;
    auto lead = [&](uint32_t from, uint32_t to) { graph.parts[from].successors.push_back(to); };
    const Port &source = ports[edge.source];
    const Port &target = ports[edge.target];
    auto own = partOf.find(&edge);
    if (own == partOf.end())
      return lead(*source.part, *target.part);
    if (source.standIn != &edge)
      lead(*source.part, own->second);
    if (target.standIn != &edge)
      lead(own->second, *target.part);
  }

  /// Declared nodes have the first pick, and a part without events is named after one before it.
  void nameParts() {
    NameSet taken = {};
    std::vector<Part> &parts = graph.parts;
    parts[Statement::start].name = taken.fresh("start");
    parts[Statement::end].name = taken.fresh("end");
    for (auto [part, body] : llvm::zip(parts, bodies))
      if (body.declared)
        part.name = taken.fresh(namer.node(body.declared).name);
    for (auto [part, body] : llvm::zip(parts, bodies)) {
      const Statement *event = part.name.empty() ? pieces.firstEvent(body) : nullptr;
      if (event)
        part.name = taken.fresh(namer.nameFor(*event));
      if (event && !part.loc)
        part.loc = event->loc;
    }
    for (const auto &[part, body] : llvm::zip(parts, bodies))
      for (uint32_t next : part.successors)
        if (parts[next].name.empty() && !body.isBlank() && !part.name.empty())
          parts[next].name = taken.fresh("After_" + part.name);
    for (Part &part : parts)
      if (part.name.empty())
        part.name = taken.fresh("Hub");
  }

  Flow &flow;
  Pieces &pieces;
  const Namer &namer;
  std::vector<Flow::Edge> edges;
  std::vector<Port> ports;
  llvm::DenseMap<const Flow::Edge *, uint32_t> partOf;
  Statement graph = {.kind = Statement::Kind::Graph};
  std::vector<Stretch> bodies;
};

} // namespace

Namer::Namer(const Graph &graph, const Vocabulary &vocabulary)
    : graph(graph), vocabulary(vocabulary) {
  for (const Node &node : graph.nodes)
    for (const Occurrence &occurrence : node.occurrences)
      if (!node.name.empty() && occurrence.loc)
        declaredNames.try_emplace(occurrence.loc.begin, node.name);
}

llvm::StringRef Namer::nameFor(const Statement &event) const {
  if (auto declared = declaredNames.find(event.loc.begin); declared != declaredNames.end())
    return declared->second;
  return vocabulary.signals[vocabulary.labels[vocabulary.events[event.event].label].signal].name;
}

Stretch finish(Flow &flow, Pieces &pieces, const Namer &namer) {
  if (std::optional<Stretch> tree = flow.tree())
    return std::move(*tree);
  return PartMaker(flow, pieces, namer).run();
}

} // namespace parley::outline
