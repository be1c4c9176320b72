#include "backend/systems/inquiry/SymmetricRival.h"

#include "ir/support/Text.h"

namespace parley {

/// Gives false if the system has no symmetry that the inquiry can use.
bool SymmetricRival::start(const Plan &plan) {
  const Traits &traits = traitsOf(system, query);
  if (!inquiry.treatsAlike || !query.options.reduce || traits.spawns)
    return false;
  if (!std::exchange(hasSoughtSymmetry, true))
    symmetric =
        findSymmetry(query.module()[system].as<System>(), query.vocabulary(), inquiry.treatsAlike);
  if (!symmetric)
    return false;
  if (running && running->search().space().plan.limits == plan.limits)
    return true;
  TableOptions options = inquiry.tables;
  options.depth = plan.limits.depth;
  running.emplace(*symmetric, traits, options, plan, query.vocabulary(), query.budget);
  return true;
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
    running.reset();
    symmetric.reset();
    return std::nullopt;
  }
  std::string family = quote(query.vocabulary().families[symmetric->family].name);
  return Finding{{.details = {"the members of " + family + " are interchangeable"}},
                 search.met(),
                 search.work()};
}

} // namespace parley
