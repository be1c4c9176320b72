#include "backend/systems/inquiry/Readiness.h"

#include "backend/systems/tables/Compiled.h"

namespace parley {
namespace {

/// A run-time error leads to a state that has no move and is no end point, so that one is not.
bool isReady(const LocalState &state) { return state.isAtEnd() || !state.moves.empty(); }

} // namespace

bool isAlwaysReady(ObjectId system, const Query &query) {
  constexpr size_t sizeLimit = 100'000;
  const Traits &traits = traitsOf(system, query);
  if (!traits.isTabular() || traits.recurses)
    return false;
  const System &code = query.module()[system].as<System>();
  // Each choice that a process can commit to is then a state of its own.
  TableOptions options = {TableOptions::Stops::Moves, uint32_t(code.bodies.size() + 1)};
  Tabulator tabulator(code, query.vocabulary(), options, query.budget);
  tabulator.complete(sizeLimit);
  return tabulator.tables().complete &&
         llvm::all_of(tabulator.tables().threads,
                      [](const ThreadTable &table) { return llvm::all_of(table.states, isReady); });
}

} // namespace parley
