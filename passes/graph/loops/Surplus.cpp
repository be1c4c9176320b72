#include "passes/graph/loops/Surplus.h"

#include <map>

namespace parley {
namespace {

/// By block: the sends on one channel, less the receives.
using Gains = llvm::DenseMap<uint32_t, int64_t>;

/// The cycle that `block` leads to by its parents, in the direction of the edges.
std::vector<uint32_t> cycleAbove(uint32_t block, llvm::ArrayRef<uint32_t> parents) {
  for (size_t climbed = 0; climbed < parents.size(); ++climbed)
    block = parents[block];
  std::vector<uint32_t> cycle = {block};
  while (parents[cycle.back()] != block)
    cycle.push_back(parents[cycle.back()]);
  std::ranges::reverse(cycle);
  return cycle;
}

/// Bellman and Ford: only such a cycle lets a walk gain more after as many rounds as there are
/// blocks. Gives no blocks if there is none.
std::vector<uint32_t> findGainingCycle(const Digraph &edges, const Gains &gains, Budget &budget) {
  std::vector<int64_t> most(edges.size());
  std::vector<uint32_t> parents(edges.size());
  for (size_t round = 0;; ++round) {
    budget.check();
    std::optional<uint32_t> improved;
    for (uint32_t block = 0; block < edges.size(); ++block) {
      for (uint32_t next : edges.successors(block)) {
        if (int64_t gain = most[block] + gains.lookup(block); gain > most[next]) {
          most[next] = gain;
          parents[next] = block;
          improved = next;
        }
      }
    }
    if (!improved)
      return {};
    if (round == edges.size())
      return cycleAbove(*improved, parents);
  }
}

} // namespace

std::optional<SplitWalk> findSurplusWalk(const Loop &loop, const Liveness &liveness,
                                         const Vocabulary &vocabulary, Budget &budget) {
  if (liveness.canFinish(NodeId(loop.blocks.front().nodes.front())))
    return std::nullopt;
  std::map<ChannelId, Gains> channels;
  for (auto [index, block] : llvm::enumerate(loop.blocks))
    for (const Occurrence *occurrence : liveness.occurrencesOn(block.nodes))
      if (const Event &event = vocabulary.events[occurrence->event]; event.channel)
        channels[event.channel][index] += event.isSend() ? 1 : -1;

  for (const auto &[channel, gains] : channels) {
    SplitWalk found = {.surplus = channel};
    for (uint32_t block : findGainingCycle(loop.edges, gains, budget))
      llvm::append_range(found.walk, loop.blocks[block].nodes);
    if (!found.walk.empty())
      return found;
  }
  return std::nullopt;
}

} // namespace parley
