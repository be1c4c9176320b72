// The graph of what a thread can do silently from one stack, explored as far as it is asked about.

#pragma once

#include "ir/support/Interner.h"
#include "ir/system/Positions.h"

#include <deque>

namespace parley {

class Positions::Closure {
public:
  using NodeId = uint32_t;
  using Nodes = llvm::SmallVector<NodeId, 2>;

  struct Node {
    /// Every kind but `Silent` has no successor.
    enum class Kind : uint8_t { Unexplored, Silent, Step, End, Stuck, Failed, TooDeep };
    Kind kind = Kind::Unexplored;
    Stack stack;
    Nodes successors;
    Fault fault;

    void fail(Fault reason) {
      kind = Kind::Failed;
      fault = std::move(reason);
    }
  };

  /// What the branches of a choice can have as their first steps, without leaving the branch.
  enum class Opening : uint8_t { Nothing, OtherSteps, Receive };

  explicit Closure(const Positions &positions) : positions(positions) {}

  NodeId add(Stack stack);
  /// Stays valid.
  const Node &operator[](NodeId id);
  const Instruction &instructionAt(NodeId id) const {
    return positions.frames.at(nodes[id].stack.back());
  }
  bool isReceive(NodeId id);
  /// `Nothing` for a node that is no choice, and in a thread that never receives.
  Opening openingOf(NodeId id);

  /// The nodes reachable from `sources`, in the order of the text, not going on from a node that
  /// `stopsAt` is true of.
  std::vector<NodeId> reach(llvm::ArrayRef<NodeId> sources,
                            llvm::function_ref<bool(NodeId)> stopsAt);
  std::vector<NodeId> reach(NodeId source) {
    return reach(source, [](NodeId) { return false; });
  }
  /// The nodes that the thread can come to by itself.
  std::vector<NodeId> reachAlone(llvm::ArrayRef<NodeId> sources) {
    return reach(sources, [&](NodeId id) { return openingOf(id) == Opening::Receive; });
  }
  /// One node of each silent cycle among `region` that has no way out.
  Nodes findSpins(llvm::ArrayRef<NodeId> region);

private:
  void explore(Node &node);

  const Positions &positions;
  Interner ids;
  std::deque<Node> nodes;
  llvm::DenseMap<NodeId, Opening> openings;
};

} // namespace parley
