// The part of `Search` that sees to it that no thread is ignored for ever.

#include "backend/systems/search/Search.h"

#include "llvm/ADT/SetVector.h"

namespace parley {

llvm::ArrayRef<StateId> Search::edgesOf(StateId state) const {
  return {edges.data() + firstEdge[state], edges.data() + firstEdge[state + 1]};
}

/// The states of the last round, but for most of those that can escape. One escapes if it was
/// expanded in full, or is of an earlier round, whose states have been seen to.
std::vector<StateId> Search::findSuspects() const {
  // Most edges lead to later states, so going backwards leaves little for the next sweep.
  constexpr int sweeps = 3;
  StateId first = rounds.back().first;
  llvm::BitVector isSuspect(size() - first, true);
  auto escapes = [&](StateId state) { return state < first || !isSuspect[state - first]; };
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    budget.check();
    for (StateId state = size(); state-- > first;)
      if (!escapes(state) && (isFull[state] || llvm::any_of(edgesOf(state), escapes)))
        isSuspect.reset(state - first);
  }
  std::vector<StateId> suspects;
  for (StateId state = first; state < size(); ++state)
    if (!escapes(state))
      suspects.push_back(state);
  return suspects;
}

/// The components of the last round that key threads cannot leave.
std::vector<std::vector<StateId>> Search::findTraps() const {
  std::vector<StateId> suspects = findSuspects();
  if (suspects.empty())
    return {};
  // All other states are one vertex, the last, whose component is no trap.
  StateId first = rounds.back().first;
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

/// A thread that is ignored in a component can move all through it, so its first state will do.
void Search::findIgnoredIn(llvm::ArrayRef<StateId> component) {
  llvm::SetVector<uint32_t> waiting;
  for (auto [index, thread] : llvm::enumerate(load(component.front()).threads))
    if (thread.canMove())
      waiting.insert(index);

  // Where threads change places, only a full expansion shows that none is ignored.
  bool changePlaces = shared.traits.spawns || shared.plan.orbits;
  for (uint32_t member : changePlaces ? llvm::ArrayRef<uint32_t>() : component) {
    Successors successors = successorsOf(member);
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
    ignored[thread].push_back(component.front());
}

/// Starts another round, for one ignored thread. Gives false if there is none.
bool Search::widenForIgnored() {
  if (shared.plan.reduction != Plan::Reduction::Extensions)
    return false;
  for (const std::vector<StateId> &component : findTraps())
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
