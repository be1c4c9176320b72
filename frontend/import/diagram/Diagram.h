// A sequence diagram as nested fragments, in the terms that the chart formats have in common.
// A format's reader fills one in, and `buildGraph` does the rest.

#pragma once

#include "ir/graph/Graph.h"
#include "ir/support/Digraph.h"

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace parley {

class Importer;

using FragmentId = Id<struct FragmentTag>;

/// How often a loop runs.
struct Rounds {
  uint32_t least = 0;
  std::optional<uint32_t> most;
  friend bool operator==(Rounds, Rounds) = default;
};

struct Fragment {
  /// Unless it says otherwise, a kind runs its parts in sequence.
  enum class Kind : uint8_t {
    /// `events`, as one node.
    Events,
    Sequence,
    /// One of the parts.
    Choice,
    /// All parts, interleaved. Each of the `arcs` keeps one part of `Events` before another.
    Parallel,
    Optional,
    /// For as many `rounds` as are allowed.
    Repeat,
    /// Either nothing, or the parts in place of the rest of the enclosing `Chart`.
    Break,
    /// The scope of pair ids and of breaks.
    Chart,
    /// Its part is the chart called `name`. Only here is a fragment used more than once.
    Reference,
    /// A graph: the `arcs` join its parts and the two terminals.
    Flow,
  };
  /// The terminals of a flow, in place of the index of a part.
  static constexpr uint32_t start = UINT32_MAX - 1;
  static constexpr uint32_t end = UINT32_MAX;

  Kind kind;
  Loc loc;
  /// Of a chart, of the chart referenced, or of a part of a flow.
  llvm::StringRef name;
  std::vector<FragmentId> parts;
  std::vector<Occurrence> events;
  std::vector<Digraph::Arc> arcs;
  Rounds rounds;
};

using Diagram = Store<FragmentId, Fragment>;

/// Inlines and unrolls the chart `root`, or reports that it is past a limit. Also reports
/// recursion, in any part of the diagram, and a loop where `par` allows none.
std::optional<Graph> buildGraph(const Diagram &diagram, FragmentId root, Importer &importer);

} // namespace parley
