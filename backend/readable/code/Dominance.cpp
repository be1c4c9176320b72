#include "backend/readable/code/Dominance.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

namespace parley::readable {

Dominance::Dominance(const Digraph &graph) : vertices(graph.size()) {
  findOrder(graph);
  findDominators(graph);
  findLoops(graph);
}

void Dominance::findOrder(const Digraph &graph) {
  std::vector<uint32_t> postorder = findComponents(graph).postorder;
  llvm::BitVector reached = reachable(graph, {0});
  llvm::append_range(order, reached.set_bits());
  llvm::sort(order,
             [&](uint32_t one, uint32_t other) { return postorder[one] > postorder[other]; });
  for (auto [position, vertex] : llvm::enumerate(order))
    vertices[vertex].position = position;
}

void Dominance::findDominators(const Digraph &graph) {
  auto meet = [&](uint32_t one, uint32_t another) {
    while (one != another) {
      uint32_t &later = vertices[one].position > vertices[another].position ? one : another;
      later = vertices[later].dominator;
    }
    return one;
  };
  for (uint32_t source : order) {
    Vertex &vertex = vertices[source];
    // From the last entry back, each walk up the tree is short.
    for (uint32_t entry : llvm::reverse(vertex.entries))
      vertex.dominator = vertex.dominator == none ? entry : meet(vertex.dominator, entry);
    for (uint32_t target : graph.successors(source))
      if (vertices[target].position > vertex.position)
        vertices[target].entries.push_back(source);
  }
  for (uint32_t vertex : llvm::reverse(llvm::drop_begin(order)))
    vertices[vertices[vertex].dominator].size += vertices[vertex].size;
  std::vector<uint32_t> numbered(vertices.size(), 1);
  for (uint32_t vertex : llvm::drop_begin(order)) {
    uint32_t parent = vertices[vertex].dominator;
    vertices[vertex].first = vertices[parent].first + numbered[parent];
    numbered[parent] += vertices[vertex].size;
  }
}

void Dominance::findLoops(const Digraph &graph) {
  for (uint32_t source : order)
    for (uint32_t target : graph.successors(source))
      if (vertices[source].first - vertices[target].first < vertices[target].size)
        vertices[target].latches.push_back(source);

  // Inner loops come first, and each then stands for all that is in it.
  std::vector<uint32_t> outermost(vertices.size());
  std::iota(outermost.begin(), outermost.end(), 0);
  auto find = [&](uint32_t vertex) {
    while (outermost[vertex] != vertex)
      vertex = outermost[vertex] = outermost[outermost[vertex]];
    return vertex;
  };
  for (uint32_t head : llvm::reverse(order)) {
    auto pending = llvm::to_vector(vertices[head].latches);
    while (!pending.empty()) {
      uint32_t member = find(pending.pop_back_val());
      if (member == head)
        continue;
      outermost[member] = vertices[member].outerLoop = head;
      llvm::append_range(pending, vertices[member].entries);
    }
  }
}

bool Dominance::isInLoop(uint32_t vertex, uint32_t head) const {
  while (vertex != none && vertices[vertex].position > vertices[head].position)
    vertex = vertices[vertex].outerLoop;
  return vertex == head;
}

} // namespace parley::readable
