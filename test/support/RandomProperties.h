// Random formulas and patterns, each as Parley text together with its meaning by the definitions.

#pragma once

#include "test/support/Model.h"

#include <functional>
#include <set>

namespace parley::test {

using Events = std::vector<EventId>;

/// A run, with its relations written out.
struct Scene {
  Scene(Events events, const Vocabulary &vocabulary);

  Events events;
  /// Each by the earlier step, as a mask of later steps.
  std::vector<uint64_t> next;
  std::vector<uint64_t> message;
  std::vector<uint64_t> before;
};

/// Every order in which the run's events can happen with at most `bound` messages in a channel.
std::vector<Events> schedulesOf(const Events &run, size_t bound, const Vocabulary &vocabulary);

struct RandomFormula {
  /// The values of the variables in scope: a step, or a mask of steps.
  struct Values {
    std::vector<uint64_t> events;
    std::vector<uint64_t> sets;
  };
  std::string text;
  std::function<bool(const Scene &, Values &)> meaning;

  bool holdsOf(const Scene &scene) const {
    Values values;
    return meaning(scene, values);
  }
};

struct RandomPattern {
  using Ends = std::set<size_t>;
  std::string text;
  /// From where matches may start to where they can end.
  std::function<Ends(const Events &, const Ends &)> meaning;

  bool matches(const Events &word) const { return meaning(word, {0}).contains(word.size()); }
};

/// `events`, which is not empty, are what the classes are made from.
RandomFormula randomFormula(Random &random, const Events &events, const Vocabulary &vocabulary);
RandomPattern randomPattern(Random &random, const Events &events, const Vocabulary &vocabulary,
                            bool longLoops);

} // namespace parley::test
