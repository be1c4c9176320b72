// What is left to do of a graph, as far as its first open choices.

#pragma once

#include "ir/model/Vocabulary.h"
#include "passes/graph/Liveness.h"

#include <map>

namespace parley::agenda {

struct Item {
  enum class Kind : uint8_t {
    Event,
    /// All that can follow a node. It is last in the agenda, or in a branch of a `par`.
    Sequel,
    /// A `par`: its beginning, the border between two branches, and its end.
    Open,
    Border,
    Close,
  };
  Kind kind;
  /// Of the event or the node.
  uint32_t index = 0;
};

/// The order binds only the events of one process, and not across a border.
using Agenda = std::vector<Item>;

class Agendas {
public:
  explicit Agendas(const Liveness &liveness) : liveness(liveness), graph(liveness.graph) {}

  /// Replaces each sequel by what follows, unless it is a choice or lies behind one.
  Agenda unfold(Agenda agenda) const;

  /// A way on from a node, as far as the first node that has events.
  struct Way {
    Agenda items;
    /// Where among the items those events are.
    size_t begin;
    size_t end;
  };
  struct Ways {
    std::vector<Way> ways;
    /// Whether there is also a way to the end of the graph, or of the branch, with no event.
    bool canSkip = false;
  };
  /// Stays valid.
  const Ways &waysAfter(NodeId node);

private:
  llvm::SmallVector<NodeId, 2> successorsOf(NodeId node) const;
  Agenda contentsOf(NodeId node) const;
  bool addWaysInto(NodeId par, std::vector<Way> &ways);

  const Liveness &liveness;
  const Graph &graph;
  std::map<NodeId, Ways> known;
};

} // namespace parley::agenda
