// A graph as the statements of a chart: a tree of sequences, choices, loops and `par`s, with a
// graph of such trees where it does not nest. `show`, drawing and export all start from this.

#pragma once

#include "ir/graph/Graph.h"
#include "ir/model/Vocabulary.h"
#include "ir/support/Budget.h"

#include <optional>

namespace parley::outline {

struct Statement;
/// Statements in weak sequence.
using Block = std::vector<Statement>;

/// A node of a `Graph` statement.
struct Part {
  /// From the source, or made from its events. Unique in its graph, and not yet spelt as source.
  std::string name;
  Loc loc;
  Block body;
  /// Indexes among the graph's parts.
  llvm::SmallVector<uint32_t, 2> successors;
};

struct Statement {
  enum class Kind : uint8_t {
    Arrow,  ///< `event` is the send, and `receive` its other end
    Event,  ///< `event` is half a message or an action
    Choice, ///< one of `blocks`
    Opt,    ///< the one block, or nothing
    Loop,   ///< the one block, zero or more times
    Par,    ///< all of `blocks`, interleaved
    Graph,  ///< a path through `parts`
  };
  /// The first two `parts` are the terminals. They are empty, and called `start` and `end`.
  static constexpr uint32_t start = 0;
  static constexpr uint32_t end = 1;

  Kind kind = Kind::Event;
  EventId event;
  EventId receive;
  Loc loc;
  /// The node that this comes from, which has the declared name. Minimising leaves none.
  NodeId origin;
  /// The innermost reference that was inlined to get here.
  ReferenceId reference;
  std::vector<Block> blocks;
  std::vector<Part> parts;
};

/// The blocks of an outline lie at most this deep in one another, apart from `par`s, which lie as
/// they do in the graph. It is safe to recurse over them.
constexpr size_t depthLimit = 500;

// In all of these, a graph's extra order is left out (see `makePrintable`), and nodes that follow
// one another are joined, which may hide that a graph is unsafe.

/// A chart gives its fragments and events in the order written, with references and `for` inlined.
/// A `graph` gives one `Graph` statement with a part for each declared node, dead ones too, but for
/// empty nodes that only lead on. Takes O(n log n).
Block asWritten(const Graph &graph, const Vocabulary &vocabulary, Budget &budget);

/// The paths from `start` to `end` with no `Graph` statement, by state elimination, which may
/// repeat events. A chart comes out as from `asWritten`. Gives nothing if there is no such path, or
/// if the result would pass `sizeLimit` statements or `depthLimit`.
std::optional<Block> asTree(const Graph &graph, const Vocabulary &vocabulary, Budget &budget,
                            size_t sizeLimit);

/// For derived graphs, which must be safe: the same scenarios, minimised and with whole arrows
/// where they fit. It is a tree if that is about as short, or else a graph of few parts. With a
/// `treeLimit`, any tree of up to that many statements is preferred. Throws `Undecided`.
Block minimized(const Graph &graph, const Vocabulary &vocabulary, Budget &budget,
                size_t treeLimit = 0);

/// Whether there is no `Graph` statement, at any depth.
bool isTree(const Block &block);

} // namespace parley::outline
