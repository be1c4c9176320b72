// Fills in tables without a search: as if any message that is ever sent could come at any time, and
// the shared variables could have any values that they ever have together.

#pragma once

#include "passes/system/Tabulator.h"

namespace parley {

class Valuations {
public:
  /// What a `Shared` move is under one valuation, and the valuation that it leaves.
  struct Step {
    const LocalMove *move;
    uint32_t after;
  };

  explicit Valuations(Tabulator &tabulator);

  /// Works out every local state. Gives false, and stops early, once that has taken more than
  /// `sizeLimit` entries.
  bool complete(size_t sizeLimit, const Budget &budget);

  /// Valuation 0 is the initial one.
  uint32_t size() const { return numbers.size(); }
  Values operator[](uint32_t valuation) const { return Values(numbers[valuation]); }
  /// By valuation.
  llvm::ArrayRef<Step> stepsOf(const LocalMove &shared) const { return steps.at(shared.subject); }

private:
  size_t entries() const { return tabulator.size() + stepCount; }
  uint32_t numberOf(const Values &values);
  Step take(uint32_t table, LocalId state, const LocalMove &shared, uint32_t valuation);
  void tryEverything(uint32_t table, LocalId state, size_t sizeLimit, const Budget &budget);

  Tabulator &tabulator;
  Interner numbers;
  llvm::DenseMap<Resolutions::Tree, std::vector<Step>> steps;
  size_t stepCount = 0;
};

} // namespace parley
