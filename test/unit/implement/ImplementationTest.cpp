// Compares the implementations of random graphs with brute force, tier by tier.

#include "backend/derive/implement/Implementation.h"
#include "RandomGraphs.h"
#include "backend/automata/Basics.h"
#include "backend/checks/Deciders.h"
#include "backend/graphs/GraphFacts.h"
#include "ir/model/Verify.h"
#include "test/support/Examine.h"
#include "test/support/NaiveSystem.h"
#include "test/support/ShortScenarios.h"

#include "gtest/gtest.h"

namespace parley::test {
namespace {

using implement::Tier;

constexpr size_t maxEvents = 10;

class Trial {
public:
  Trial(const std::string &text, const ChartOptions &options)
      : model(text), chart(readChart(text, "G")), options(options), graph(model.object("G")) {}

  Model model;
  Chart chart;
  ChartOptions options;
  ObjectId graph;

  bool isCooperative() { return parley::isCooperative(graph, model.query()); }
  bool holds(llvm::StringRef claim) { return model.check(claim).verdict == Verdict::Holds; }

  /// Builds the implementation, and checks its scenarios.
  Tier implement(Tier lowest) {
    implement::Implemented made = implement::implementGraph(model.query().with({graph}), lowest);
    system = model.module().add({ObjectKind::System, "S", {}, makeBody(std::move(made.system))});
    verify(model.module()[system], model.module().vocabulary);
    Outcome equal = decideEquality(model.query().with({system, graph}));
    EXPECT_EQ(equal.verdict, Verdict::Holds) << equal.message;
    compareWithBruteForce();
    // Machines that are too large to search have only this promise to go by.
    EXPECT_TRUE(!made.isFreeOfDeadlock || deadlockFreedom() == Verdict::Holds);
    // A check that cannot search the machines takes this on trust.
    EXPECT_FALSE(made.isFreeOfDeadlock && deadlockFreedom() == Verdict::Fails);
    return made.tier;
  }

  /// What `show` prints must compile to a system with the same scenarios.
  void showAndCompile() {
    std::string shown = model.show("implementation(G)");
    Model again(options.declarations() + chart.text("G") + shown.substr(shown.find("system ")));
    EXPECT_EQ(again.check("equal(implementation_G, G)").verdict, Verdict::Holds) << shown;
  }

  Verdict deadlockFreedom() { return decideDeadlockFreedom(model.query().with({system})).verdict; }

private:
  void compareWithBruteForce() {
    Language language = scenariosOf(chart, options, maxEvents);
    if (language.isExhausted)
      return;
    NaiveSystem naive(system, model.query(), {.states = 3'000, .channel = maxEvents / 2});
    std::set<Scenario> found =
        shortScenariosOf(trim(naive.runs(true)), maxEvents, model.module().vocabulary, options);
    EXPECT_TRUE(std::ranges::includes(language.scenarios, found));
    if (naive.exact) {
      EXPECT_EQ(found.size(), language.scenarios.size());
    }
  }

  ObjectId system;
};

void examineGraph(uint64_t seed, const Chart &chart, const ChartOptions &options,
                  llvm::function_ref<void(Trial &)> test) {
  examine(seed, options.declarations(), chart.text("G"), [&](const std::string &text) {
    Trial trial(text, options);
    if (!trial.isCooperative())
      return leaveOut();
    test(trial);
  });
}

/// Goes through charts with `par` and half messages, graphs of such charts, and tangles.
void forCooperativeGraphs(size_t seedCount, llvm::function_ref<void(Trial &)> test) {
  for (uint64_t seed : seeds(seedCount)) {
    Random random(seed);
    ChartOptions options = {.processes = random.between(2, 4), .perMessage = random.percent(25)};
    Chart chart;
    if (seed % 3 == 0) {
      // Longer blocks of `par` have too many interleavings for brute force.
      options.length = 2;
      chart = randomChart(random, options);
    } else if (seed % 3 == 1) {
      options.depth = 1;
      options.length = 2;
      chart = randomGraph(random, options, random.between(1, 3));
    } else {
      chart = randomTangle(random, options, random.between(2, 4));
      if (seed % 2 == 1)
        chart = withMessageInTransit(std::move(chart));
    }
    examineGraph(seed, chart, options, test);
  }
}

TEST(Implementation, TakesTheFirstTierThatIsEnough) {
  auto tierOf = [](const std::string &body) {
    Model model("process P, Q, R, S; message a, b, c;\n"
                "chart Both { choice { P -> Q : a; R -> S : a; } or { P -> Q : b; R -> S : b; } }\n"
                "chart G { " +
                body + " }");
    return implement::implementGraph(model.query().with({model.object("G")})).tier;
  };
  EXPECT_EQ(tierOf("loop { P -> Q : a; Q -> P : b; }"), Tier::Projection);
  EXPECT_EQ(tierOf("choice { P -> Q : a; Q -> R : c; R -> S : a; }"
                   "or { P -> Q : b; Q -> R : c; R -> S : b; }"),
            Tier::Choices);
  EXPECT_EQ(tierOf("loop { Both; Q -> R : c; }"), Tier::Neighbors);
  EXPECT_EQ(tierOf("loop { choice { P -> Q : a; } or { Q -> P : b; } } P -> Q : c;"),
            Tier::Neighbors);
  EXPECT_EQ(tierOf("loop { Both; Both; Both; Q -> R : c; }"), Tier::General);
}

TEST(Implementation, HasTheGraphsScenarios) {
  forCooperativeGraphs(90, [](Trial &trial) {
    trial.implement(Tier::Projection);
    trial.showAndCompile();
    // A message that is in transit at a choice cannot tell of it.
    bool hasWholeArrows = !llvm::StringRef(trial.chart.text("G")).contains(" sends ");
    if (trial.holds("realizable(G)") || (hasWholeArrows && trial.holds("local_choice(G)"))) {
      EXPECT_EQ(trial.deadlockFreedom(), Verdict::Holds);
    }
  });
}

TEST(Implementation, NeighborsAreExactOrPassedOver) {
  forCooperativeGraphs(30, [](Trial &trial) { trial.implement(Tier::Neighbors); });
}

TEST(Implementation, TheGeneralConstructionIsExact) {
  forCooperativeGraphs(90, [](Trial &trial) { trial.implement(Tier::General); });
}

TEST(Implementation, OfTangledPars) {
  for (uint64_t seed : seeds(20)) {
    Random random(seed);
    ChartOptions options = tangledOptions(random);
    options.depth = 1;
    examineGraph(seed, randomChart(random, options), options, [&](Trial &trial) {
      trial.implement(seed % 2 == 0 ? Tier::Projection : Tier::General);
    });
  }
}

TEST(Implementation, LocalChoiceNeverDeadlocks) {
  for (uint64_t seed : seeds(60)) {
    Random random(seed);
    ChartOptions options = {.processes = random.between(2, 4), .perMessage = random.percent(25)};
    Chart graph = randomLocalChoice(random, options, random.between(2, 7));
    examineGraph(seed, graph, options, [](Trial &trial) {
      ASSERT_TRUE(trial.holds("local_choice(G)"));
      EXPECT_LE(trial.implement(Tier::Projection), Tier::Choices);
      EXPECT_EQ(trial.deadlockFreedom(), Verdict::Holds);
    });
  }
}

} // namespace
} // namespace parley::test
