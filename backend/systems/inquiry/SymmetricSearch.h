// A search that takes the members of some families to be interchangeable. It can only prove: a
// witness comes from the plain search beside which it runs, so none has to be renamed back.

#pragma once

#include "backend/systems/search/Orbits.h"
#include "backend/systems/search/Search.h"

namespace parley {

class SymmetricSearch {
public:
  /// The goal of the plan must treat all members alike. Every run-time error is added to it, as
  /// `symmetric.system` is like the original only if it has none.
  SymmetricSearch(const Symmetric &symmetric, const Traits &traits, TableOptions options, Plan plan,
                  Vocabulary &vocabulary, Budget &budget)
      : tabulator(symmetric.system, vocabulary, std::move(options), budget),
        orbits(orbitsOf(symmetric)),
        sorted(tabulator.tables(), tabulator, traits, adapt(std::move(plan)), budget) {}
  SymmetricSearch(const SymmetricSearch &) = delete;

  Search &search() { return sorted; }

private:
  /// The largest family is sorted last, so the others cannot undo any of what it gains.
  std::deque<Orbits> orbitsOf(const Symmetric &symmetric) {
    std::deque<Orbits> made;
    for (FamilyId family : llvm::reverse(symmetric.families))
      made.emplace_back(symmetric, family, tabulator);
    return made;
  }

  Plan adapt(Plan plan) {
    for (Orbits &ofFamily : orbits)
      plan.orbits.push_back(&ofFamily);
    plan.workers = 1;
    plan.goal = [goal = std::move(plan.goal)](const Configuration &now) {
      return now.hasFailed || (goal && goal(now));
    };
    return plan;
  }

  Tabulator tabulator;
  std::deque<Orbits> orbits;
  Search sorted;
};

} // namespace parley
