// The part of `Search` that sees to it that no thread is ignored for ever.

#include "backend/systems/search/Search.h"

#include "llvm/ADT/SetVector.h"

namespace parley {

/// The states of the last round, numbered from 0. One escapes if it was expanded in full, or leads
/// to an earlier round, whose states have been seen to.
Digraph Search::keyGraphOfRound(llvm::BitVector &escapes) const {
  StateId first = rounds.back().first;
  escapes.resize(size() - first);
  std::vector<uint32_t> firstArc = {0};
  std::vector<uint32_t> targets;
  for (StateId state = first; state < size(); ++state) {
    llvm::ArrayRef<StateId> row(edges.data() + firstEdge[state],
                                edges.data() + firstEdge[state + 1]);
    if (isFull[state] || llvm::any_of(row, [first](StateId target) { return target < first; }))
      escapes.set(state - first);
    else
      for (StateId target : row)
        targets.push_back(target - first);
    firstArc.push_back(targets.size());
  }
  return {std::move(firstArc), std::move(targets)};
}

/// A thread that is ignored in a component can move all through it, so its first state will do.
void Search::findIgnoredIn(llvm::ArrayRef<uint32_t> component) {
  StateId first = rounds.back().first;
  llvm::SetVector<uint32_t> waiting;
  for (auto [index, thread] : llvm::enumerate(load(first + component.front()).threads))
    if (thread.canMove())
      waiting.insert(index);

  // Where threads change places, only a full expansion shows that none is ignored.
  bool changePlaces = shared.traits.spawns || shared.plan.orbits;
  for (uint32_t member : changePlaces ? llvm::ArrayRef<uint32_t>() : component) {
    Successors successors = successorsOf(first + member);
    for (auto [index, transition] : llvm::enumerate(successors.transitions)) {
      bool isKey = index < successors.expansion.keySuccessors;
      for (const Firing &firing :
           llvm::ArrayRef(transition.firings).take_front(isKey ? SIZE_MAX : 1))
        waiting.remove(firing.thread);
    }
    if (waiting.empty())
      return;
  }
  for (uint32_t thread : waiting)
    ignored[thread].push_back(first + component.front());
}

/// Starts another round, for one ignored thread. Gives false if there is none.
bool Search::widenForIgnored() {
  if (shared.plan.reduction != Plan::Reduction::Extensions)
    return false;
  llvm::BitVector escapes;
  Digraph keyGraph = keyGraphOfRound(escapes);
  for (const std::vector<uint32_t> &component : closedComponents(keyGraph, escapes))
    findIgnoredIn(component);
  if (ignored.empty())
    return false;

  auto next = ignored.extract(ignored.begin());
  StateId first = size();
  for (StateId state : next.mapped()) {
    widenings[state].threads.push_back(next.key());
    Candidates candidates;
    std::vector<Transition> transitions;
    expandAgain(state, candidates, transitions);
    store.add(candidates);
    parents.resize(size(), state);
    widenings[state].targets = std::move(candidates.ids);
  }
  budget.addStates(size() - first);
  rounds.push_back({first, next.key()});
  return true;
}

std::vector<std::vector<uint32_t>> closedComponents(const Digraph &graph,
                                                    const llvm::BitVector &escapes) {
  Components components = findComponents(graph);
  llvm::BitVector isOpen(components.size());
  for (uint32_t vertex : escapes.set_bits())
    isOpen.set(components.of[vertex]);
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
