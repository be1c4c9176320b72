#include "ir/graph/LoopsInPar.h"

#include "ir/graph/Structure.h"

namespace parley {

bool checkLoopsInPar(const Graph &graph, const Vocabulary &vocabulary, Diagnostics &diagnostics) {
  NodeId loop = findLoopInSharingBranch(graph, vocabulary);
  if (!loop)
    return true;
  const Node &node = graph.nodes[loop];
  diagnostics
      .report(Code::Misplaced, node.loc,
              "a branch of 'par' that shares a process with another cannot hold a loop")
      .note(graph.nodes[graph.branches[node.branch].par].loc, "the 'par' is here");
  return false;
}

} // namespace parley
