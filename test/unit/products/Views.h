// Random products, and their scenarios by brute force.

#pragma once

#include "test/support/ShortScenarios.h"

#include <optional>

namespace parley::test {

/// Views V0, V1, ... with channels of their own, woven from left to right into `Whole`.
struct RandomProduct {
  struct Shape {
    bool hasLoops = false;
    /// Statements in a block.
    unsigned length = 2;
    unsigned mostProcesses = 3;
    /// Whether the first view is a loop around a `par`, and any `par` may be tangled.
    bool loopsAroundPar = false;
  };
  RandomProduct(Random &random, Shape shape);

  ChartOptions options;
  std::vector<Chart> views;
  /// For each view after the first.
  std::vector<std::optional<unsigned>> monitors;
  /// Whether only P0 can have shared actions.
  bool isMonitored;

  /// The declarations and `Whole`.
  std::string frame() const;
  std::string textOfViews() const;
  /// The same product of the views in `text`.
  RandomProduct withViewsOf(const std::string &text) const;
  /// Those with at most `maxEvents` events.
  Language scenarios(size_t maxEvents) const;
};

} // namespace parley::test
