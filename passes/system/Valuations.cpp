#include "passes/system/Valuations.h"

namespace parley {

Valuations::Valuations(Tabulator &tabulator) : tabulator(tabulator) {
  numberOf(tabulator.frames.initialShared());
}

uint32_t Valuations::numberOf(const Values &values) {
  return numbers.intern(llvm::SmallVector<uint32_t, 8>(llvm::ArrayRef(values))).id;
}

Valuations::Step Valuations::take(uint32_t table, LocalId state, const LocalMove &shared,
                                  uint32_t valuation) {
  Values values = (*this)[valuation];
  const LocalMove &move = tabulator.resolve(table, state, shared, values);
  for (auto [slot, code] : *move.writes)
    values[slot] = tabulator.codes.decode(slot, code);
  return {&move, numberOf(values)};
}

void Valuations::tryEverything(uint32_t table, LocalId id, size_t sizeLimit, const Budget &budget) {
  budget.check();
  tabulator.expand(table, id);
  // A copy, as the table grows meanwhile.
  LocalState state = tabulator.tables().threads[table].states[id];
  for (auto [index, input] : llvm::enumerate(state.inputs))
    for (uint32_t message :
         llvm::seq<uint32_t>(tabulator.tables().channels[input.channel].messages.size()))
      tabulator.listen(table, id, index, message);
  for (const LocalMove &move : state.moves) {
    if (move.kind != LocalMove::Kind::Shared)
      continue;
    std::vector<Step> &known = steps[move.subject];
    for (; known.size() < size() && entries() <= sizeLimit; ++stepCount) {
      budget.check();
      known.push_back(take(table, id, move, known.size()));
    }
  }
}

bool Valuations::complete(size_t sizeLimit, const Budget &budget) {
  const std::vector<ThreadTable> &threads = tabulator.tables().threads;
  for (size_t before = 0; before != entries();) {
    before = entries();
    for (uint32_t table = 0; table < threads.size(); ++table)
      for (LocalId id = 0; id < threads[table].states.size() && entries() <= sizeLimit; ++id)
        tryEverything(table, id, sizeLimit, budget);
  }
  return entries() <= sizeLimit;
}

} // namespace parley
