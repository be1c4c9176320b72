// Puts what is wrong with a graph into words, each time with a replayed witness. Default warnings
// and failed assertions both say it this way.

#pragma once

#include "backend/checks/Query.h"
#include "passes/graph/loops/Cuts.h"

namespace parley {

/// Each gives at most `limit` diagnostics.
class Faults {
public:
  Faults(ObjectId graph, const Query &query, size_t limit);

  std::vector<Diagnostic> unsafePath() const;
  /// The nodes that cannot reach `end`, one for each way into them.
  std::vector<Diagnostic> deadEnds() const;
  std::vector<Diagnostic> unreachedNodes() const;
  /// The rest are for a safe graph.
  std::vector<Diagnostic> nonLocalChoices() const;
  std::vector<Diagnostic> splitLoops(CutKind kind) const;
  std::vector<Diagnostic> race() const;

  /// The way to the walk and `rounds` times round it; nothing if that cannot be run as it is
  /// written, as in a node that cannot reach `end`.
  std::optional<Witness> witnessOfLoop(const SplitWalk &split, size_t rounds) const;
  /// The nodes of that witness.
  std::vector<uint32_t> pathRound(const SplitWalk &split, size_t rounds) const;
  /// A send of the walk that crosses its cut, or null.
  const Occurrence *crossingIn(const SplitWalk &split) const;

private:
  Diagnostic at(NodeId node, Code code, const llvm::Twine &message) const;
  /// Notes the reference that brought the diagnostic's place into the graph.
  void addContext(Diagnostic &diagnostic, ReferenceId reference) const;
  /// The reference of the first occurrence that is written there.
  ReferenceId referenceAt(Loc loc) const;
  std::optional<Witness> runnable(const Witness &steps) const;
  Witness stepsTo(NodeId node) const;
  std::vector<uint32_t> fromEntry(const SplitWalk &split) const;
  Diagnostic describeSilence(const SplitWalk &split) const;
  Diagnostic describeRunaway(const SplitWalk &split) const;

  ObjectId id;
  const Query &query;
  const Vocabulary &vocabulary;
  const Liveness &liveness;
  const Graph &graph;
  std::string name;
  size_t limit;
};

/// Gives the diagnostic at a non-local choice its message, notes and witness.
void explainChoice(Diagnostic &choice, std::optional<Witness> wayThere,
                   const std::array<Occurrence, 2> &firsts, const Vocabulary &vocabulary);

/// `complaint` follows the name of the query's graph.
Outcome failureOf(Diagnostic fault, llvm::StringRef complaint, const Query &query);

} // namespace parley
