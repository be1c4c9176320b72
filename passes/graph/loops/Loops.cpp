#include "passes/graph/loops/Loops.h"

#include "ir/support/Sorted.h"

namespace parley {
namespace {

class LoopFinder {
public:
  LoopFinder(const Liveness &liveness, const Vocabulary &vocabulary)
      : liveness(liveness), vocabulary(vocabulary), components(findComponents(liveness.edges)),
        blockOf(liveness.edges.size()) {
    std::vector<Digraph::Arc> arcs;
    for (uint32_t node : liveness.reachedInOrder())
      for (uint32_t next : liveness.edges.successors(node))
        if (components.of[node] == components.of[next])
          arcs.emplace_back(node, next);
    forward = Digraph(liveness.edges.size(), arcs);
    backward = forward.reversed();
  }

  std::vector<Loop> run() {
    std::vector<Loop> loops;
    Digraph members = components.members();
    for (uint32_t component : llvm::reverse(llvm::seq<uint32_t>(0, components.size()))) {
      llvm::ArrayRef<uint32_t> nodes = members.successors(component);
      if (components.cyclic[component] && liveness.isReached(NodeId(nodes.front())))
        loops.push_back(makeLoop(nodes));
    }
    return loops;
  }

private:
  bool continuesBlock(uint32_t node) const {
    llvm::ArrayRef<uint32_t> before = backward.successors(node);
    return before.size() == 1 && forward.successors(before.front()).size() == 1;
  }

  Loop makeLoop(llvm::ArrayRef<uint32_t> nodes) {
    Loop loop;
    localIndex.shrink_and_clear();
    for (uint32_t node : nodes)
      if (!continuesBlock(node))
        addBlock(loop, node);
    // A plain ring has no node that must start a block.
    if (loop.blocks.empty())
      addBlock(loop, nodes.front());

    std::vector<Digraph::Arc> arcs;
    for (auto [index, block] : llvm::enumerate(loop.blocks))
      for (uint32_t next : forward.successors(block.nodes.back()))
        arcs.emplace_back(index, blockOf[next]);
    loop.edges = Digraph(loop.blocks.size(), arcs);
    return loop;
  }

  void addBlock(Loop &loop, uint32_t first) {
    blockOf[first] = loop.blocks.size();
    Block block;
    uint32_t node = first;
    do {
      block.nodes.push_back(node);
      node = forward.successors(node).front();
    } while (node != first && continuesBlock(node));

    auto numberOf = [&](ProcessId process) {
      auto [entry, isNew] = localIndex.try_emplace(process, loop.processes.size());
      if (isNew)
        loop.processes.push_back(process);
      return entry->second;
    };
    for (const Occurrence *occurrence : liveness.occurrencesOn(block.nodes)) {
      const Event &event = vocabulary.events[occurrence->event];
      uint32_t process = numberOf(event.process);
      block.processes.push_back(process);
      if (event.isSend())
        block.sends.emplace_back(process, numberOf(event.peer));
      else if (event.isReceive())
        block.messages.emplace_back(numberOf(event.peer), process);
    }
    sortAndDropRepeats(block.processes);
    sortAndDropRepeats(block.sends);
    llvm::append_range(block.messages, block.sends);
    sortAndDropRepeats(block.messages);
    loop.blocks.push_back(std::move(block));
  }

  const Liveness &liveness;
  const Vocabulary &vocabulary;
  Components components;
  /// The edges inside components.
  Digraph forward;
  Digraph backward;
  std::vector<uint32_t> blockOf;
  llvm::DenseMap<ProcessId, uint32_t> localIndex;
};

} // namespace

std::vector<Loop> findLoops(const Liveness &liveness, const Vocabulary &vocabulary) {
  return LoopFinder(liveness, vocabulary).run();
}

} // namespace parley
