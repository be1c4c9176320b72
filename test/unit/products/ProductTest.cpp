// Products against their scenarios worked out by brute force.

#include "LateChoices.h"
#include "Views.h"

#include "backend/checks/Deciders.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/products/Unwoven.h"
#include "backend/products/graph/Graphs.h"
#include "ir/graph/Graph.h"
#include "test/support/Examine.h"
#include "test/support/Laws.h"
#include "test/support/RandomProperties.h"

#include <gtest/gtest.h>

#include <cstring>

namespace parley::test {
namespace {

constexpr size_t maxEvents = 14;

struct Case {
  Case(const std::string &text, const RandomProduct &original, const Random &random)
      : random(random), model(text), product(original.withViewsOf(text)) {}

  Random random;
  Model model;
  RandomProduct product;

  /// Without building it.
  ObjectId whole() {
    ObjectId id(0);
    while (model.module()[id].name != "Whole")
      ++id.index;
    return id;
  }
  /// The events in the text of the views.
  size_t countWritten() {
    size_t count = 0;
    for (size_t view = 0; view < product.views.size(); ++view)
      for (const Node &node :
           model.module()[model.object("V" + std::to_string(view))].as<Graph>().nodes)
        count += node.occurrences.size();
    return count;
  }
  Outcome checkBound(size_t bound) {
    return model.check("exists_bounded(Whole, " + std::to_string(bound) + ")");
  }
  size_t needOf(const Scenario &scenario) const {
    return leastBoundOf(scenario, product.options).value();
  }
  size_t needOf(const Language &language) const {
    size_t need = 1;
    for (const Scenario &scenario : language.scenarios)
      need = std::max(need, needOf(scenario));
    return need;
  }
  Scenario scenarioIn(const Outcome &failure) {
    return scenarioOf(failure.witness.value(), model.module().vocabulary, product.options);
  }
  std::set<Scenario> scenariosIn(ObjectId graph) {
    return shortScenariosOf(traceOf(graph, model.query()), maxEvents, model.module().vocabulary,
                            product.options);
  }
  std::optional<products::Part> part(uint32_t bound) {
    return products::partOf(whole(), bound, products::Effort::Trial, model.query());
  }

  void expectScenarioBeyond(size_t bound, const Language &language) {
    Outcome outcome = checkBound(bound);
    ASSERT_EQ(outcome.verdict, Verdict::Fails);
    Scenario scenario = scenarioIn(outcome);
    EXPECT_GT(needOf(scenario), bound);
    EXPECT_TRUE(countEvents(scenario) > maxEvents || language.scenarios.contains(scenario));
  }

  /// Gives the verdict of `exists_bounded`.
  Verdict expectRightBound(const Language &language) {
    size_t need = needOf(language);
    Outcome outcome = model.check("exists_bounded(Whole)");
    if (product.isMonitored || language.isWhole) {
      EXPECT_TRUE(outcome.value || outcome.verdict == Verdict::Fails) << outcome.message;
    }
    if (language.isWhole) {
      EXPECT_EQ(outcome.value, need);
    }
    if (outcome.verdict == Verdict::Fails) {
      expectScenarioBeyond(1, language);
      expectScenarioBeyond(9, language);
    } else if (outcome.value) {
      EXPECT_GE(*outcome.value, need);
      EXPECT_EQ(checkBound(*outcome.value).verdict, Verdict::Holds);
      if (*outcome.value > 1)
        expectScenarioBeyond(*outcome.value - 1, language);
    } else if (need > 1) {
      EXPECT_NE(checkBound(need - 1).verdict, Verdict::Holds);
    }
    return outcome.verdict;
  }

  void expectRightPart(uint32_t bound, const Language &language) {
    std::optional<products::Part> found = part(bound);
    if (!found)
      return;
    std::set<Scenario> expected = language.scenarios;
    std::erase_if(expected, [&](const Scenario &scenario) { return needOf(scenario) > bound; });
    std::set<Scenario> scenarios = scenariosIn(found->graph);
    EXPECT_TRUE(found->isExact ? scenarios == expected
                               : std::ranges::includes(expected, scenarios));
  }

  /// A view alone is short enough to compare, and is sometimes part of the product.
  void expectRightMembers(const Language &language) {
    Language first = scenariosOf(product.views.front(), product.options, maxEvents);
    auto isWoven = [&](const Scenario &scenario) { return language.scenarios.contains(scenario); };
    Outcome included = model.check("included(V0, Whole)");
    Outcome disjoint = model.check("disjoint(Whole, V0)");
    EXPECT_TRUE(included.verdict != Verdict::Holds || llvm::all_of(first.scenarios, isWoven));
    EXPECT_TRUE(included.verdict != Verdict::Fails || !isWoven(scenarioIn(included)));
    EXPECT_TRUE(disjoint.verdict != Verdict::Holds || llvm::none_of(first.scenarios, isWoven));
    EXPECT_TRUE(disjoint.verdict != Verdict::Fails || isWoven(scenarioIn(disjoint)) ||
                disjoint.witness->steps.size() > maxEvents);
  }

  void expectRightGraph(const Language &language) {
    Verdict finishes = model.check("can_finish(Whole)").verdict;
    if (language.isWhole) {
      EXPECT_EQ(finishes, language.scenarios.empty() ? Verdict::Fails : Verdict::Holds);
    }
    EXPECT_TRUE(language.scenarios.empty() || finishes != Verdict::Fails);
    expectRightMembers(language);
    if (products::tryToBuild(whole(), model.query()))
      return expectRightPart(random.between(1, 2), language);
    EXPECT_TRUE(scenariosIn(whole()) == language.scenarios);
    EXPECT_EQ(model.check("cooperative(Whole)").verdict,
              decideCooperative(model.query().with({whole()})).verdict);
    constexpr size_t smallGraph = 300;
    if (isCooperative(whole(), model.query()) &&
        traceOf(whole(), model.query()).size() <= smallGraph) {
      EXPECT_EQ(model.check("race_free(Whole)").verdict,
                decideChartRaces(model.query().with({whole()})).verdict);
    }
  }
};

void examineProduct(uint64_t seed, RandomProduct::Shape shape,
                    llvm::function_ref<void(Case &)> compare) {
  Random random(seed);
  RandomProduct product(random, shape);
  examine(seed, product.frame(), product.textOfViews(), [&](const std::string &text) {
    Case test(text, product, random);
    if (test.countWritten() > 2 * maxEvents)
      return leaveOut();
    compare(test);
  });
}

void compareWithBruteForce(size_t count, RandomProduct::Shape shape) {
  std::map<Verdict, size_t> verdicts;
  for (uint64_t seed : seeds(count))
    examineProduct(seed, shape, [&](Case &test) {
      Language language = test.product.scenarios(maxEvents);
      if (language.isExhausted || test.model.check("safe(Whole)").verdict != Verdict::Holds)
        return leaveOut();
      ++verdicts[test.expectRightBound(language)];
      test.expectRightGraph(language);
    });
  EXPECT_VARIETY(verdicts[Verdict::Holds] > 0);
  EXPECT_VARIETY((verdicts[Verdict::Fails] > 0) == shape.hasLoops);
}

TEST(Products, FiniteViewsAgreeWithBruteForce) { compareWithBruteForce(300, {.length = 3}); }

TEST(Products, LoopsAgreeWithBruteForce) { compareWithBruteForce(100, {.hasLoops = true}); }

TEST(Products, ParsInLoopsAgreeWithBruteForce) {
  compareWithBruteForce(60, {.hasLoops = true, .length = 1, .loopsAroundPar = true});
}

/// Brute force cannot reach the long scenarios of larger views. But the graph of the scenarios
/// within one more than the least bound is built by other means, and must need no more.
TEST(Products, LeastBoundAgreesWithGraph) {
  size_t compared = 0;
  for (uint64_t seed : seeds(40)) {
    examineProduct(
        seed, {.hasLoops = seed % 2 == 0, .length = 4, .mostProcesses = 4}, [&](Case &test) {
          std::optional<int64_t> least = test.model.check("exists_bounded(Whole)").value;
          std::optional<products::Part> part = least ? test.part(*least + 1) : std::nullopt;
          if (!part || !part->isExact)
            return leaveOut();
          ++compared;
          EXPECT_EQ(decideExistsBounded(test.model.query().with({part->graph})).value, least);
        });
  }
  EXPECT_VARIETY(compared > 0);
}

/// The checks that weave nothing, against the graph of the scenarios within 2.
TEST(Products, UnwovenChecksAgreeWithGraph) {
  std::map<Verdict, size_t> verdicts;
  for (uint64_t seed : seeds(80)) {
    examineProduct(seed, {.hasLoops = seed % 2 == 0}, [&](Case &test) {
      if (test.countWritten() > maxEvents ||
          test.model.check("safe(Whole)").verdict != Verdict::Holds)
        return leaveOut();
      const Vocabulary &vocabulary = test.model.module().vocabulary;
      Events alphabet(vocabulary.events.ids().begin(), vocabulary.events.ids().end());
      std::optional<products::Part> part = test.part(2);
      if (alphabet.empty() || !part)
        return leaveOut();
      bool isWhole = part->isExact && test.checkBound(2).verdict == Verdict::Holds;
      auto compare = [&](auto unwoven, auto onGraph, const std::string &property) {
        SCOPED_TRACE(property);
        Query query = test.model.query().with({test.whole(), test.model.object(property)});
        if (test.random.percent(30))
          query.within = test.random.between(1, 2);
        std::optional<Outcome> outcome = unwoven(query);
        if (!outcome || (outcome->verdict == Verdict::Fails && !isWhole))
          return;
        ++verdicts[outcome->verdict];
        query.arguments[0] = part->graph;
        EXPECT_EQ(outcome->verdict, onGraph(query).verdict);
      };
      for (size_t round = 0; round < 4; ++round) {
        compare(products::decideNeverUnwoven, decideNever,
                randomPattern(test.random, alphabet, vocabulary, false).text);
        std::string formula = randomFormula(test.random, alphabet, vocabulary).text;
        compare(products::proveFormulaUnwoven, decideSatisfies, formula);
        compare(products::proveFormulaUnwoven, decideSatisfies, "not (" + formula + ")");
      }
    });
  }
  EXPECT_VARIETY(verdicts[Verdict::Holds] > 0);
  EXPECT_VARIETY(verdicts[Verdict::Fails] > 0);
}

TEST(Products, LocalChoiceDependsOnTheScenariosAlone) {
  std::map<Verdict, size_t> verdicts;
  for (uint64_t seed : seeds(150)) {
    examineProduct(seed, {.length = 1 + unsigned(seed % 2)}, [&](Case &test) {
      Language language = test.product.scenarios(maxEvents);
      if (!language.isWhole || language.isExhausted ||
          test.model.check("safe(Whole)").verdict != Verdict::Holds)
        return leaveOut();
      Verdict expected =
          areLateChoicesLocal(language.scenarios, test.needOf(language), test.product.options)
              ? Verdict::Holds
              : Verdict::Fails;
      ++verdicts[expected];
      for (bool reduce : {true, false})
        EXPECT_EQ(test.model.check("local_choice(Whole)", {.reduce = reduce}).verdict, expected);
    });
  }
  EXPECT_VARIETY(verdicts[Verdict::Holds] > 0);
  EXPECT_VARIETY(verdicts[Verdict::Fails] > 0);
}

TEST(Products, ShowKeepsTheScenarios) {
  size_t compared = 0;
  for (uint64_t seed : seeds(100)) {
    examineProduct(seed, {.hasLoops = seed % 3 == 0}, [&](Case &test) {
      if (test.countWritten() > maxEvents ||
          test.model.check("cooperative(Whole)").verdict != Verdict::Holds)
        return leaveOut();
      std::string shown = test.model.show("Whole");
      shown.erase(0, std::min(shown.find("chart Whole"), shown.find("graph Whole")));
      shown.replace(shown.find("Whole"), std::strlen("Whole"), "Shown");
      SCOPED_TRACE(shown);
      Outcome outcome = Model(test.product.frame() + test.product.textOfViews() + shown)
                            .check("equal(Shown, Whole)");
      EXPECT_EQ(outcome.verdict, Verdict::Holds) << outcome.message;
      ++compared;
    });
  }
  EXPECT_VARIETY(compared > 0);
}

TEST(Laws, HoldOfProducts) {
  const std::string claims = R"(
    assert safe(Whole); assert can_finish(Whole); assert cooperative(Whole);
    assert local_choice(Whole); assert race_free(Whole);
    assert exists_bounded(Whole); assert exists_bounded(Whole, 1); assert forall_bounded(Whole);
    assert included(V0, Whole); assert included(Whole, V0); assert disjoint(Whole, V1);
    assert satisfies(Whole, forall x in [P0 sends _]: exists y in [on P0]: x < y);
    assert never(Whole, (.* [P1 receives _] [P0 does _] .*));)";
  for (uint64_t seed : seeds(20)) {
    Random random(seed);
    bool hasLoops = seed % 2 == 0;
    RandomProduct product(
        random,
        {.hasLoops = hasLoops, .length = hasLoops ? 1U : 2U, .loopsAroundPar = seed % 4 == 0});
    examineLaws(seed, product.frame() + product.textOfViews() + claims, recutCharts);
  }
}

} // namespace
} // namespace parley::test
