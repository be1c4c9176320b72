#include "backend/systems/Service.h"

#include "backend/systems/search/Orbits.h"

#include "llvm/ADT/SetVector.h"

namespace parley {
namespace {

/// The number that a subject, which is still owed its move, has after the transition.
uint32_t numberAfter(const Transition &transition, uint32_t subject, Subjects subjects,
                     const Search &search) {
  for (auto [orbits, permutation] :
       llvm::zip_equal(search.space().plan.orbits, transition.permutations))
    subject = subjects == Subjects::Threads ? orbits->renameThread(subject, permutation)
                                            : orbits->renameChannel(subject, permutation);
  return subject;
}

bool canBeServed(StateId start, uint32_t owed, Subjects subjects, Search &search) {
  llvm::SetVector<std::pair<StateId, uint32_t>> reached;
  reached.insert({start, owed});
  for (size_t next = 0; next < reached.size(); ++next) {
    auto [state, subject] = reached[next];
    Search::Successors successors = search.successorsOf(state);
    for (auto [transition, target] : llvm::zip_equal(successors.transitions, successors.targets)) {
      for (const Firing &firing : transition.firings)
        if (servedBy(firing, subjects) == subject)
          return true;
      reached.insert({target, numberAfter(transition, subject, subjects, search)});
    }
  }
  return false;
}

} // namespace

llvm::BitVector owedIn(const Configuration &now, Subjects subjects) {
  bool ofThreads = subjects == Subjects::Threads;
  llvm::BitVector owed(ofThreads ? now.threads.size() : now.space.queues.size());
  for (uint32_t subject = 0; subject < owed.size(); ++subject)
    owed[subject] = ofThreads ? !now.threads[subject].state->isAtEnd() : !now.isEmpty(subject);
  return owed;
}

std::optional<uint32_t> servedBy(const Firing &firing, Subjects subjects) {
  if (subjects == Subjects::Threads && firing.move.isStep())
    return firing.thread;
  if (subjects == Subjects::Channels && firing.move.kind == LocalMove::Kind::Receive)
    return firing.move.subject;
  return std::nullopt;
}

bool servesAll(Subjects subjects, Search &search) {
  for (const std::vector<StateId> &component : closedComponents(search.graph())) {
    search.space().budget.check();
    llvm::BitVector owed = owedIn(search.load(component.front()), subjects);
    for (uint32_t subject : owed.set_bits())
      if (!canBeServed(component.front(), subject, subjects, search))
        return false;
  }
  return true;
}

} // namespace parley
