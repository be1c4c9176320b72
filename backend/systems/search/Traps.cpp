// The part of `Search` that looks at its graph, for the components that cannot be left.

#include "backend/systems/search/Search.h"

namespace parley {

llvm::ArrayRef<StateId> Search::edgesOf(StateId state) const {
  if (auto widening = widenings.find(state); widening != widenings.end())
    return widening->second.targets;
  return {edges.data() + firstEdge[state], edges.data() + firstEdge[state + 1]};
}

Digraph Search::graph() const {
  std::vector<uint32_t> firstArc = {0};
  std::vector<uint32_t> targets;
  firstArc.reserve(firstEdge.size());
  targets.reserve(edges.size());
  for (StateId state = 0; state < size(); ++state) {
    llvm::append_range(targets, edgesOf(state));
    firstArc.push_back(targets.size());
  }
  return {std::move(firstArc), std::move(targets)};
}

/// The marked states from `first` on that may lie in a trap. One that leads to an earlier or an
/// unmarked state does not, and most of those are left out.
std::vector<StateId> Search::findSuspects(StateId first, const std::vector<bool> &isMarked) const {
  llvm::BitVector isSuspect(size() - first, true);
  auto escapes = [&](StateId state) { return state < first || !isSuspect[state - first]; };
  // Most edges lead to later states, so going backwards leaves little for the next sweep. A sweep
  // reads memory in order, and costs far less than a search for components.
  constexpr size_t leastShareFreed = 8;
  size_t before = 0;
  size_t left = isSuspect.size();
  do {
    budget.check();
    for (StateId state = size(); state-- > first;)
      if (!escapes(state) && (!isMarked[state] || llvm::any_of(edgesOf(state), escapes)))
        isSuspect.reset(state - first);
    before = std::exchange(left, isSuspect.count());
  } while (left > 0 && before - left > before / leastShareFreed);

  std::vector<StateId> suspects;
  for (StateId state = first; state < size(); ++state)
    if (!escapes(state))
      suspects.push_back(state);
  return suspects;
}

/// The closed components that have only marked states, from `first` on.
std::vector<std::vector<StateId>> Search::findTraps(StateId first,
                                                    const std::vector<bool> &isMarked) const {
  std::vector<StateId> suspects = findSuspects(first, isMarked);
  if (suspects.empty())
    return {};
  // All other states are one vertex, the last, whose component is no trap.
  uint32_t outside = suspects.size();
  std::vector<uint32_t> vertexOf(size() - first, outside);
  for (auto [vertex, state] : llvm::enumerate(suspects))
    vertexOf[state - first] = vertex;
  std::vector<Digraph::Arc> arcs;
  for (auto [vertex, state] : llvm::enumerate(suspects))
    for (StateId target : edgesOf(state))
      arcs.emplace_back(vertex, target < first ? outside : vertexOf[target - first]);

  std::vector<std::vector<StateId>> traps = closedComponents(Digraph(outside + 1, arcs));
  traps.pop_back();
  for (std::vector<StateId> &trap : traps)
    for (StateId &member : trap)
      member = suspects[member];
  return traps;
}

std::vector<std::vector<uint32_t>> closedComponents(const Digraph &graph) {
  Components components = findComponents(graph);
  llvm::BitVector isOpen(components.size());
  for (uint32_t vertex = 0; vertex < graph.size(); ++vertex)
    for (uint32_t target : graph.successors(vertex))
      if (components.of[target] != components.of[vertex])
        isOpen.set(components.of[vertex]);

  std::vector<std::vector<uint32_t>> closed;
  llvm::DenseMap<uint32_t, size_t> placeOf;
  for (uint32_t vertex = 0; vertex < graph.size(); ++vertex) {
    if (isOpen[components.of[vertex]])
      continue;
    auto [place, isNew] = placeOf.try_emplace(components.of[vertex], closed.size());
    if (isNew)
      closed.emplace_back();
    closed[place->second].push_back(vertex);
  }
  return closed;
}

} // namespace parley
