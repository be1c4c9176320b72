#include "passes/graph/loops/Pivots.h"

#include <algorithm>

namespace parley {
namespace {

using Processes = std::vector<uint32_t>;

/// The groups of processes that the block's own messages keep on one side.
class Groups {
public:
  Groups(const Block &block, CutKind kind) {
    std::vector<Digraph::Arc> arcs;
    for (auto [sender, receiver] : block.messages) {
      uint32_t from = numberOf(sender);
      arcs.emplace_back(from, numberOf(receiver));
      if (kind == CutKind::Silent)
        arcs.emplace_back(numberOf(receiver), from);
    }
    for (uint32_t process : block.processes)
      numberOf(process);
    components = findComponents(Digraph(numbers.size(), arcs));
  }

  size_t size() const { return components.size(); }
  uint32_t of(uint32_t process) const { return components.of[numbers.lookup(process)]; }

private:
  uint32_t numberOf(uint32_t process) {
    return numbers.try_emplace(process, numbers.size()).first->second;
  }

  llvm::SmallDenseMap<uint32_t, uint32_t, 8> numbers;
  Components components;
};

Processes intersection(const Processes &one, const Processes &another) {
  Processes both;
  std::ranges::set_intersection(one, another, std::back_inserter(both));
  return both;
}

std::vector<Pivot> findUnansweredMessages(const Loop &loop) {
  std::vector<Pivot> pivots;
  for (auto [index, block] : llvm::enumerate(loop.blocks)) {
    Groups groups(block, CutKind::OneWay);
    for (Digraph::Arc message : block.sends)
      if (groups.of(message.first) != groups.of(message.second))
        pivots.push_back({uint32_t(index), message});
  }
  return pivots;
}

/// For each block, processes that are surely on the side of all events of the last block with any.
std::vector<std::optional<Processes>> findAnchors(const Loop &loop) {
  std::vector<std::optional<Processes>> anchors(loop.blocks.size());
  std::vector<uint32_t> changed;
  for (auto [index, block] : llvm::enumerate(loop.blocks)) {
    if (block.processes.empty())
      continue;
    anchors[index] = Groups(block, CutKind::Silent).size() == 1 ? block.processes : Processes();
    changed.push_back(index);
  }
  while (!changed.empty()) {
    uint32_t block = changed.back();
    changed.pop_back();
    for (uint32_t next : loop.edges.successors(block)) {
      if (!loop.blocks[next].processes.empty())
        continue;
      Processes common = intersection(*anchors[block], anchors[next].value_or(*anchors[block]));
      if (anchors[next] == common)
        continue;
      anchors[next] = std::move(common);
      changed.push_back(next);
    }
  }
  return anchors;
}

std::vector<Pivot> findLooseBlocks(const Loop &loop) {
  std::vector<std::optional<Processes>> anchors = findAnchors(loop);
  Digraph backward = loop.edges.reversed();
  std::vector<Pivot> pivots;
  for (uint32_t block = 0; block < loop.blocks.size(); ++block) {
    auto isTiedTo = [&](uint32_t before) {
      return !intersection(*anchors[before], *anchors[block]).empty();
    };
    const Processes &processes = loop.blocks[block].processes;
    if (processes.empty() || llvm::all_of(backward.successors(block), isTiedTo))
      continue;
    // One process speaks for the block. Either those of a walk change sides somewhere, or they are
    // all on one side, which may as well be the far one.
    pivots.push_back({block, {Pivot::anyProcess, processes.front()}});
  }
  return pivots;
}

} // namespace

std::vector<Pivot> findPivots(const Loop &loop, CutKind kind) {
  return kind == CutKind::Silent ? findLooseBlocks(loop) : findUnansweredMessages(loop);
}

} // namespace parley
