// The dominators and loops of a control-flow graph (Cooper, Harvey and Kennedy, "A Simple, Fast
// Dominance Algorithm"; Tarjan, "Testing Flow Graph Reducibility"). An arc back to a vertex that
// does not dominate its source is ignored, so any graph will do.

#pragma once

#include "ir/support/Digraph.h"

namespace parley::readable {

class Dominance {
public:
  static constexpr uint32_t none = UINT32_MAX;

  /// From vertex 0.
  explicit Dominance(const Digraph &graph);

  /// The vertices reached, in an order in which only arcs that close cycles lead back.
  std::vector<uint32_t> order;

  struct Vertex {
    /// In `order`.
    uint32_t position = none;
    uint32_t dominator = none;
    /// The sources of the arcs that lead forward to it, once for each arc.
    llvm::SmallVector<uint32_t, 1> entries;
    /// Likewise, of those that lead back to it from what it dominates.
    llvm::SmallVector<uint32_t, 0> latches;
    /// The head of the innermost loop around it, other than its own.
    uint32_t outerLoop = none;
    /// The vertices that it dominates have the numbers `first` to `first + size - 1`.
    uint32_t first = 0;
    uint32_t size = 1;

    bool headsLoop() const { return !latches.empty(); }
  };
  const Vertex &operator[](uint32_t vertex) const { return vertices[vertex]; }

  /// The head of the innermost loop that the vertex is in, or none.
  uint32_t loopOf(uint32_t vertex) const {
    return vertices[vertex].headsLoop() ? vertex : vertices[vertex].outerLoop;
  }
  bool isInLoop(uint32_t vertex, uint32_t head) const;

private:
  void findOrder(const Digraph &graph);
  void findDominators(const Digraph &graph);
  void findLoops(const Digraph &graph);

  std::vector<Vertex> vertices;
};

} // namespace parley::readable
