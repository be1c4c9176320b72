// Cuts the nodes of a graph in other places.

#include "test/support/Charts.h"
#include "test/support/Syntax.h"

namespace parley::test {
namespace {

bool hasHalf(llvm::ArrayRef<Chart> parts, Event::Kind kind) {
  return llvm::any_of(parts, [&](const Chart &part) {
    return part.kind == Chart::Kind::Event && part.event.kind == kind;
  });
}

/// Makes a graph from the end backwards. Until `finish`, a node's number is one too large, and 0 is
/// `end`.
class Cutter {
public:
  using Nodes = std::set<unsigned>;

  explicit Cutter(Random &random) : random(random) {}

  Chart cut(const Chart &chart) {
    if (chart.kind != Chart::Kind::Graph)
      return finish({addSequence(chart.parts, {0})});
    std::vector<unsigned> exits;
    std::vector<unsigned> entries;
    for (const Chart &node : chart.parts) {
      exits.push_back(addNode({}, {}));
      entries.push_back(addSequence(node.parts, {exits.back()}));
    }
    entries.push_back(0);
    auto entriesAfter = [&](size_t node) {
      auto targets = llvm::map_range(chart.edges[node], [&](size_t to) { return entries[to]; });
      return Nodes(targets.begin(), targets.end());
    };
    for (auto [node, exit] : llvm::enumerate(exits))
      graph.edges[exit - 1] = entriesAfter(node);
    return finish(entriesAfter(chart.parts.size()));
  }

private:
  unsigned addNode(llvm::ArrayRef<Chart> parts, const Nodes &next) {
    graph.parts.push_back({Chart::Kind::Sequence, {}, parts.vec()});
    graph.edges.push_back(next);
    return graph.parts.size();
  }

  unsigned addSequence(llvm::ArrayRef<Chart> parts, const Nodes &next) {
    if (parts.size() == 1 && random.percent(80))
      return addStatement(parts.front(), next);
    if (parts.size() < 2)
      return addNode(parts, next);
    size_t cut = random.between(1, parts.size() - 1);
    // A receive may stand above its send only within one node.
    if (hasHalf(parts.take_front(cut), Event::Kind::Receive) &&
        hasHalf(parts.drop_front(cut), Event::Kind::Send))
      return addNode(parts, next);
    return addSequence(parts.take_front(cut), {addSequence(parts.drop_front(cut), next)});
  }

  unsigned addStatement(const Chart &part, const Nodes &next) {
    using enum Chart::Kind;
    if (part.kind != Choice && part.kind != Opt && part.kind != Loop)
      return addNode(part, next);
    unsigned hub = addNode({}, part.kind == Choice ? Nodes() : next);
    for (const Chart &branch : part.parts) {
      unsigned entry = addSequence(branch.parts, part.kind == Loop ? Nodes{hub} : next);
      graph.edges[hub - 1].insert(entry);
    }
    return hub;
  }

  Chart finish(const Nodes &first) {
    graph.edges.push_back(first);
    for (Nodes &targets : graph.edges)
      for (unsigned target : std::exchange(targets, {}))
        targets.insert(target == 0 ? graph.parts.size() : target - 1);
    return graph;
  }

  Random &random;
  Chart graph = {Chart::Kind::Graph};
};

} // namespace

std::string recutCharts(const std::string &text) {
  Random random(text.size());
  std::string result;
  for (const Statement &declaration : readBlock(text)) {
    auto [keyword, name] = llvm::StringRef(declaration.front().head).split(' ');
    result += keyword == "chart" || keyword == "graph"
                  ? Cutter(random).cut(readChart(text, name.str())).text(name.str())
                  : textOf({declaration});
  }
  return result;
}

} // namespace parley::test
