// Compares verdicts with the definitions, on a model whose short runs have been listed.

#pragma once

#include "test/support/RandomProperties.h"

#include <optional>

namespace parley::test {

/// Runs with more events than this are not listed, and witnesses with more are not judged.
constexpr size_t longestRun = 8;

struct Tally {
  size_t holds = 0;
  size_t fails = 0;

  /// A comparison means little unless both are common.
  void expectBothVerdicts() const;
};

/// The model is called M.
struct Twin {
  Model &model;
  /// Whether no run was left out.
  bool isWhole = false;
  std::optional<size_t> within;
  /// For formulas, one schedule of each scenario. For patterns, every word.
  std::vector<Events> runs;
  bool mayBeUnknown = false;

  void compareFormula(Random &random, const Events &alphabet, Tally &tally) const;
  void comparePattern(Random &random, const Events &alphabet, bool longLoops, Tally &tally) const;
};

} // namespace parley::test
