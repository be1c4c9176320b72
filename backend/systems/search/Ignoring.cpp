// The part of `Search` that sees to it that no thread is ignored for ever.

#include "backend/systems/search/Search.h"

#include "llvm/ADT/SetVector.h"

namespace parley {

/// A thread that is ignored in a component can move all through it, so its first state will do.
void Search::findIgnoredIn(llvm::ArrayRef<StateId> component) {
  llvm::SetVector<uint32_t> waiting;
  for (auto [index, thread] : llvm::enumerate(load(component.front()).threads))
    if (thread.canMove())
      waiting.insert(index);

  // Where threads change places, only a full expansion shows that none is ignored.
  bool changePlaces = shared.traits.spawns || !shared.plan.orbits.empty();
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
  // The states of earlier rounds have been seen to.
  for (const std::vector<StateId> &component : findTraps(rounds.back().first, isPartial))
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

} // namespace parley
