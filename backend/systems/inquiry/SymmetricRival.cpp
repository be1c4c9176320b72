#include "backend/systems/inquiry/SymmetricRival.h"

#include "ir/support/Text.h"

namespace parley {

/// Gives false if the system has no symmetry that the inquiry can use.
bool SymmetricRival::start(const Plan &plan) {
  const Traits &traits = traitsOf(system, query);
  if (!inquiry.treatsAlike || !query.options.reduce || traits.spawns)
    return false;
  if (!std::exchange(hasSoughtSymmetry, true))
    symmetric = findSymmetry(code(), query.vocabulary(), inquiry.treatsAlike);
  if (!symmetric)
    return false;
  if (running && running->search().space().plan.limits == plan.limits)
    return true;
  TableOptions options = inquiry.tables;
  options.depth = plan.limits.depth;
  running.emplace(*symmetric, traits, options, plan, query.vocabulary(), query.budget);
  return true;
}

/// What stood in the way may be that one of the smaller families uses a filler.
void SymmetricRival::retreat() {
  running.reset();
  if (symmetric->families.size() > 1)
    symmetric = findSymmetry(code(), query.vocabulary(), inquiry.treatsAlike, 1);
  else
    symmetric.reset();
}

std::optional<Finding> SymmetricRival::takeTurn(const Search &plain) {
  constexpr uint64_t slice = 100;
  constexpr uint64_t extraCost = 3;
  if (!start(plain.space().plan))
    return std::nullopt;
  Search &search = running->search();
  while (search.status() == Search::Status::Paused && extraCost * search.work() < plain.work())
    search.run(search.expandedCount() + slice);
  if (search.status() == Search::Status::Paused)
    return std::nullopt;

  if (search.status() == Search::Status::Found ||
      (inquiry.holdsOfOrbits && !inquiry.holdsOfOrbits(search))) {
    retreat();
    return std::nullopt;
  }
  Finding proof = {Outcome::holds(), search.met(), search.work()};
  for (FamilyId family : symmetric->families)
    proof.outcome.details.push_back("the members of " +
                                    quote(query.vocabulary().families[family].name) +
                                    " are interchangeable");
  return proof;
}

} // namespace parley
