// A search that takes the members of a family to be interchangeable. It can only prove: a witness
// comes from the plain search beside which it runs, so none has to be renamed back.

#pragma once

#include "backend/systems/search/Orbits.h"
#include "backend/systems/search/Search.h"

namespace parley {

class SymmetricSearch {
public:
  /// The goal of the plan must treat all members alike, and include every run-time error.
  SymmetricSearch(const Symmetric &symmetric, const Traits &traits, TableOptions options, Plan plan,
                  Vocabulary &vocabulary, Budget &budget)
      : tabulator(symmetric.system, vocabulary, std::move(options), budget),
        orbits(symmetric, tabulator) {
    plan.orbits = &orbits;
    plan.workers = 1;
    search = std::make_unique<Search>(tabulator.tables(), tabulator, traits, plan, budget);
  }
  SymmetricSearch(const SymmetricSearch &) = delete;

private:
  Tabulator tabulator;
  Orbits orbits;

public:
  /// It may be taken, but cannot outlive this object.
  std::unique_ptr<Search> search;
};

} // namespace parley
