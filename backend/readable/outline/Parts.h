// Turns what is left of a flow into a `graph` of named nodes.

#pragma once

#include "backend/readable/outline/Flow.h"

#include "llvm/ADT/StringRef.h"

namespace parley::outline {

/// Finds names for the parts of a graph.
class Namer {
public:
  Namer(const Graph &graph, const Vocabulary &vocabulary);

  const Node &node(NodeId id) const { return graph.nodes[id]; }
  /// The declared node that the event was written in, or else its message or action.
  llvm::StringRef nameFor(const Statement &event) const;

private:
  const Graph &graph;
  const Vocabulary &vocabulary;
  /// By where an event is written.
  llvm::DenseMap<uint32_t, llvm::StringRef> declaredNames;
};

/// The flow's tree if it has one, or else one `Graph` statement. It leaves the flow empty.
Stretch finish(Flow &flow, Pieces &pieces, const Namer &namer);

} // namespace parley::outline
