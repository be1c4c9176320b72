#include "ir/support/Digraph.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <numeric>

namespace parley {
namespace {

constexpr uint32_t unset = UINT32_MAX;

/// Tarjan's algorithm, with an explicit stack.
class ComponentFinder {
public:
  explicit ComponentFinder(const Digraph &graph) : graph(graph), order(graph.size(), unset) {
    result.of.resize(graph.size());
    result.postorder.resize(graph.size());
  }

  Components run() && {
    for (uint32_t root = 0; root < graph.size(); ++root) {
      if (order[root] == unset)
        enter(root);
      while (!frames.empty())
        advance();
    }
    return std::move(result);
  }

private:
  /// The order of a vertex whose component is known. It lowers nothing, so an arc costs one
  /// look-up.
  static constexpr uint32_t placed = unset - 1;

  struct Frame {
    uint32_t vertex;
    uint32_t low;
    uint32_t nextArc;
  };

  void enter(uint32_t vertex) {
    order[vertex] = entered;
    open.push_back(vertex);
    frames.push_back({vertex, entered++, 0});
  }

  void advance() {
    Frame &frame = frames.back();
    for (uint32_t next : graph.successors(frame.vertex).drop_front(frame.nextArc)) {
      ++frame.nextArc;
      if (order[next] == unset)
        return enter(next);
      frame.low = std::min(frame.low, order[next]);
    }
    leave(frame.vertex, frame.low);
  }

  void leave(uint32_t vertex, uint32_t low) {
    frames.pop_back();
    result.postorder[vertex] = left++;
    if (low < order[vertex]) {
      frames.back().low = std::min(frames.back().low, low);
      return;
    }
    bool cyclic = open.back() != vertex || llvm::is_contained(graph.successors(vertex), vertex);
    while (order[vertex] != placed) {
      order[open.back()] = placed;
      result.of[open.back()] = result.size();
      open.pop_back();
    }
    result.cyclic.push_back(cyclic);
  }

  const Digraph &graph;
  std::vector<uint32_t> order;
  std::vector<uint32_t> open;
  std::vector<Frame> frames;
  uint32_t entered = 0;
  uint32_t left = 0;
  Components result;
};

} // namespace

Digraph::Digraph(size_t vertexCount, llvm::ArrayRef<Arc> arcs)
    : firstArc(vertexCount + 1), targets(arcs.size()) {
  for (auto [source, target] : arcs)
    ++firstArc[source];
  std::partial_sum(firstArc.begin(), firstArc.end(), firstArc.begin());
  for (auto [source, target] : llvm::reverse(arcs))
    targets[--firstArc[source]] = target;
}

Digraph Digraph::reversed() const {
  std::vector<Arc> arcs;
  arcs.reserve(targets.size());
  for (uint32_t vertex = 0; vertex < size(); ++vertex)
    for (uint32_t next : successors(vertex))
      arcs.emplace_back(next, vertex);
  return {size(), arcs};
}

Digraph Digraph::restrictedTo(const llvm::BitVector &kept) const {
  std::vector<Arc> arcs;
  for (uint32_t vertex : kept.set_bits())
    for (uint32_t next : successors(vertex))
      if (kept[next])
        arcs.emplace_back(vertex, next);
  return {size(), arcs};
}

llvm::BitVector reachable(const Digraph &graph, llvm::ArrayRef<uint32_t> sources) {
  llvm::BitVector seen(graph.size());
  std::vector<uint32_t> work(sources.begin(), sources.end());
  for (uint32_t source : sources)
    seen.set(source);
  while (!work.empty()) {
    uint32_t vertex = work.back();
    work.pop_back();
    for (uint32_t next : graph.successors(vertex)) {
      if (!seen[next])
        work.push_back(next);
      seen.set(next);
    }
  }
  return seen;
}

SearchTree::SearchTree(const Digraph &graph, uint32_t source,
                       llvm::function_ref<bool(uint32_t)> isGoal)
    : parent(graph.size(), unset), distance(graph.size(), unset) {
  auto reachesGoal = [&](uint32_t vertex, uint32_t from, uint32_t steps) {
    parent[vertex] = from;
    distance[vertex] = steps;
    order.push_back(vertex);
    return isGoal && isGoal(vertex);
  };
  if (reachesGoal(source, source, 0))
    return;
  size_t expanded = 0;
  while (expanded < order.size()) {
    uint32_t vertex = order[expanded++];
    for (uint32_t next : graph.successors(vertex))
      if (!reaches(next) && reachesGoal(next, vertex, distance[vertex] + 1))
        return;
  }
}

std::vector<uint32_t> SearchTree::pathTo(uint32_t vertex) const {
  std::vector<uint32_t> path = {vertex};
  while (parent[path.back()] != path.back())
    path.push_back(parent[path.back()]);
  std::ranges::reverse(path);
  return path;
}

std::optional<std::vector<uint32_t>> shortestPath(const Digraph &graph, uint32_t source,
                                                  llvm::function_ref<bool(uint32_t)> isGoal) {
  SearchTree tree(graph, source, isGoal);
  uint32_t last = tree.order.back();
  return isGoal(last) ? std::optional(tree.pathTo(last)) : std::nullopt;
}

Digraph Components::members() const {
  std::vector<Digraph::Arc> arcs;
  arcs.reserve(of.size());
  for (auto [vertex, component] : llvm::enumerate(of))
    arcs.emplace_back(component, vertex);
  return {size(), arcs};
}

Components findComponents(const Digraph &graph) { return ComponentFinder(graph).run(); }

} // namespace parley
