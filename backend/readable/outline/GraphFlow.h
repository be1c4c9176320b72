// Reads the nodes and edges of a graph as a flow.

#pragma once

#include "backend/readable/outline/Flow.h"
#include "passes/graph/Liveness.h"

namespace parley::outline {

class GraphFlow {
public:
  enum class Keep : bool {
    /// Only the paths from `start` to `end`.
    Paths,
    /// Every node, with each declared one between junctions that are pinned.
    Nodes,
  };
  /// Makes one stretch of the flow of a branch of `par`.
  using Finisher = llvm::function_ref<Stretch(Flow &)>;

  GraphFlow(const Graph &graph, const Vocabulary &vocabulary, Keep keep, Pieces &pieces,
            Budget &budget, Finisher finish);

  Stretch read(BranchId branch = Graph::root);

private:
  /// Where the edges to a node end, and where those from it begin.
  struct Ends {
    Flow::Junction in = 0;
    Flow::Junction out = 0;
    /// Where edges from other declared nodes end.
    Flow::Junction door = 0;
  };

  bool isKept(NodeId node) const { return keep == Keep::Nodes || liveness.isUseful(node); }
  Stretch bodyOf(NodeId id);
  std::vector<llvm::ArrayRef<NodeId>> groupsOf(BranchId branch) const;
  bool isDeclared(NodeId id) const;
  void addNodes(llvm::ArrayRef<NodeId> group, Flow &flow);
  void addEdges(llvm::ArrayRef<NodeId> group, Flow &flow);

  const Graph &graph;
  const Vocabulary &vocabulary;
  Keep keep;
  Pieces &pieces;
  Budget &budget;
  Finisher finish;
  Liveness liveness;
  Store<BranchId, std::vector<NodeId>> members;
  Store<NodeId, Ends> ends;
};

} // namespace parley::outline
