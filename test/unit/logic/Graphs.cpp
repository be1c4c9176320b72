// `satisfies` and `never` on random charts and graphs.

#include "Twin.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/logic/FanOut.h"
#include "backend/logic/formulas/Evaluate.h"
#include "backend/logic/formulas/Pursue.h"
#include "backend/logic/tracks/BottomUp.h"
#include "backend/replay/Scenario.h"
#include "test/support/Charts.h"
#include "test/support/Examine.h"
#include "test/support/Laws.h"

#include <gtest/gtest.h>

#include <map>

namespace parley::test {
namespace {

ChartOptions usualOptions(Random &random) {
  return {.processes = random.between(2, 4),
          .halves = 35,
          .loops = 25,
          .perMessage = random.percent(25)};
}

/// Most of the `par`s can be split into lanes.
ChartOptions looseOptions(Random &random) {
  return {.processes = random.between(3, 4),
          .length = 2,
          .depth = random.between(1, 2),
          .halves = 10,
          .pars = 70,
          .perMessage = random.percent(50)};
}

/// The graph G, with one schedule of each of its short scenarios.
class Sample {
public:
  Sample(const std::string &text, const ChartOptions &options)
      : text(text), model(text), language(scenariosOf(readChart(text, "G"), options, longestRun)) {
    model.object("G");
    for (EventId event : vocabulary().events.ids()) {
      alphabet.push_back(event);
      ids[chartEventOf(event, vocabulary())] = event;
    }
  }

  std::string text;
  Model model;
  Language language;
  Events alphabet;

  const Vocabulary &vocabulary() { return model.module().vocabulary; }
  bool isUsable() const {
    constexpr size_t mostScenarios = 60;
    return language.isSafe && !language.isExhausted && !language.scenarios.empty() &&
           language.scenarios.size() <= mostScenarios && !alphabet.empty();
  }

  Twin twin(std::optional<size_t> within, bool everySchedule) {
    Twin twin = {model, language.isWhole, within};
    for (const Scenario &scenario : language.scenarios) {
      std::vector<Events> schedules =
          schedulesOf(someSchedule(scenario), within.value_or(SIZE_MAX), vocabulary());
      llvm::append_range(twin.runs, llvm::ArrayRef(schedules).take_front(everySchedule ? -1 : 1));
    }
    return twin;
  }

private:
  Events someSchedule(const Scenario &scenario) {
    Events schedule;
    std::vector<size_t> done(scenario.size());
    std::map<ChannelId, int> lengths;
    for (size_t round = 0; round < longestRun; ++round) {
      for (auto [events, count] : llvm::zip(scenario, done)) {
        if (count == events.size())
          continue;
        const Event &event = vocabulary().events[ids.at(events[count])];
        if (event.isReceive() && lengths[event.channel] == 0)
          continue;
        lengths[event.channel] += event.isReceive() ? -1 : 1;
        schedule.push_back(ids.at(events[count++]));
      }
    }
    return schedule;
  }

  std::map<ChartEvent, EventId> ids;
};

std::optional<size_t> sometimesABound(Random &random) {
  return random.percent(30) ? std::optional<size_t>(random.between(1, 2)) : std::nullopt;
}

/// `subject` is an expression that has the scenarios of G.
void forEachSample(size_t count, llvm::function_ref<void(Sample &, Random &, Tally &)> compare,
                   ChartOptions (*makeOptions)(Random &) = usualOptions,
                   const std::string &subject = "G") {
  constexpr size_t longestText = 600;
  Tally tally;
  for (uint64_t seed : seeds(count)) {
    Random random(seed);
    ChartOptions options = makeOptions(random);
    std::string graph;
    while (graph.empty() || graph.size() > longestText)
      graph = (random.percent(75) ? randomChart(random, options) : randomGraph(random, options, 3))
                  .text("G");
    examine(seed, options.declarations() + "let M = " + subject + ";\n", graph, [&](auto &text) {
      Sample sample(text, options);
      if (!sample.isUsable() ||
          sample.model.check(subject == "G" ? "safe(G)" : "cooperative(G)").verdict !=
              Verdict::Holds)
        return leaveOut();
      Random properties = random;
      for (int round = 0; round < 3; ++round)
        compare(sample, properties, tally);
    });
  }
  tally.expectBothVerdicts();
}

void compareFormula(Sample &sample, Random &random, Tally &tally) {
  sample.twin(sometimesABound(random), /*everySchedule=*/false)
      .compareFormula(random, sample.alphabet, tally);
}

/// Whether the bottom-up automata find a scenario of G in which F has that truth.
bool findsBottomUp(Model &model, bool truth) {
  const auto &formula = model.module()[model.object("F")].as<Formula>();
  Query query = model.query();
  const Nfa &trace = traceOf(model.object("G"), query);
  logic::Schedules schedules(trace, query.vocabulary(), query.budget);
  logic::ClassMatches classes(formula, schedules);
  for (const logic::Goal &goal : logic::splitGoal(formula, {{}, {{formula.root, truth}}})) {
    logic::BottomUp search(goal, classes, query.budget);
    for (uint64_t allowance = 1'000; !search.advance(allowance);)
      allowance *= 4;
    if (!search.example)
      continue;
    Witness witness = witnessOf(search.example->schedule);
    EXPECT_TRUE(isScenarioOf(trace, witness, query.vocabulary(), query.budget));
    EXPECT_EQ(logic::evaluate(formula, witness, query.vocabulary(), logic::Hints(), query.budget),
              truth);
    return true;
  }
  return false;
}

/// Short searches never come to those automata, so they are called by themselves. The other search
/// speaks for the scenarios that are too long to list.
void compareBottomUp(Sample &sample, Random &random, Tally &tally) {
  RandomFormula formula = randomFormula(random, sample.alphabet, sample.vocabulary());
  SCOPED_TRACE("formula F = " + formula.text + ";");
  Model model(sample.text + "formula F = " + formula.text + ";");
  std::vector<Events> runs = sample.twin(std::nullopt, /*everySchedule=*/false).runs;
  for (bool truth : {false, true}) {
    bool isFound = findsBottomUp(model, truth);
    ++(isFound ? tally.fails : tally.holds);
    EXPECT_TRUE(isFound || llvm::none_of(runs, [&](const Events &run) {
                  return formula.holdsOf(Scene(run, sample.vocabulary())) == truth;
                }));
    EXPECT_EQ(model.check(truth ? "satisfies(G, not F)" : "satisfies(G, F)").verdict,
              isFound ? Verdict::Fails : Verdict::Holds);
  }
}

void compareLayers(Sample &sample, Random &random, Tally &tally) {
  sample.twin(sometimesABound(random), /*everySchedule=*/true)
      .comparePattern(random, sample.alphabet, /*longLoops=*/false, tally);
}

TEST(Graphs, FormulasAgreeWithEvaluation) { forEachSample(300, compareFormula); }

TEST(Graphs, BottomUpAgreesWithEvaluation) { forEachSample(200, compareBottomUp); }

/// Each formula is true, and has two parts that differ in just one thing, and so must not share an
/// automaton.
TEST(Graphs, BottomUpTellsLikePartsApart) {
  const char *truths[] = {"(forall x: false) iff not exists x: true",
                          "(exists set X: true) iff ((exists x: true) iff exists x, y: x -> y)",
                          "forall x, y: x -> y implies exists z: x < y and not x < z",
                          "forall x, y: x -> y implies exists z: x < y and not z < y"};
  for (std::string formula : truths) {
    SCOPED_TRACE(formula);
    Model model("process P, Q; message a; chart G { opt { P -> Q : a; } } formula F = " + formula +
                ";");
    EXPECT_FALSE(findsBottomUp(model, false));
  }
}

TEST(Graphs, BottomUpLeavesMoreVariablesThanTracksAlone) {
  std::string formula = "true";
  for (unsigned level = 0; level <= logic::trackLimit; ++level)
    formula.insert(0, "exists x" + std::to_string(level) + ": ");
  Model model("formula F = " + formula + ";");
  const auto &deep = model.module()[model.object("F")].as<Formula>();
  EXPECT_FALSE(logic::planFor({.conjuncts = {{deep.root}}}, deep, model.query().budget));
}

TEST(Graphs, LayersAgreeWithEverySchedule) { forEachSample(250, compareLayers); }

TEST(Graphs, FormulasOnTangledPars) { forEachSample(60, compareFormula, tangledOptions); }

TEST(Graphs, LayersOnTangledPars) { forEachSample(60, compareLayers, tangledOptions); }

TEST(Graphs, FormulasOnLoosePars) { forEachSample(100, compareFormula, looseOptions); }

TEST(Graphs, LayersOnLoosePars) { forEachSample(100, compareLayers, looseOptions); }

TEST(Graphs, BothSearchesAgreeOnLanes) {
  auto compare = [](Sample &sample, Random &random, Tally &tally) {
    std::string text = randomFormula(random, sample.alphabet, sample.vocabulary()).text;
    SCOPED_TRACE("formula F = " + text + ";");
    Model model(sample.text + "formula F = " + text + ";");
    const auto &formula = model.module()[model.object("F")].as<Formula>();
    Query query = model.query().with({model.object("G")});
    std::unique_ptr<logic::FanOut> fanOut = logic::FanOut::of(query);
    if (!fanOut)
      return;
    logic::ClassMatches classes(formula, fanOut->original);
    for (bool truth : {false, true}) {
      logic::Goal goal = {{}, {{formula.root, truth}}};
      logic::BottomUp search(goal, classes, query.budget);
      ASSERT_TRUE(search.advance(UINT64_MAX));
      ++(search.example ? tally.fails : tally.holds);
      EXPECT_EQ(search.example.has_value(), findExample(goal, classes, query.budget).has_value());
    }
  };
  forEachSample(60, compare, looseOptions);
}

TEST(Graphs, FormulasDoNotSeeTheTagsOfAnImplementation) {
  auto compare = [](Sample &sample, Random &random, Tally &tally) {
    sample.twin(random.between(1, 2), /*everySchedule=*/false)
        .compareFormula(random, sample.alphabet, tally);
  };
  forEachSample(40, compare, usualOptions, "implementation(G)");
}

TEST(Laws, HoldOfFormulasAndPatterns) {
  for (uint64_t seed : seeds(30)) {
    Random random(seed);
    ChartOptions options = seed % 3 == 0 ? tangledOptions(random) : usualOptions(random);
    options.length = 2;
    std::string text = options.declarations() + randomChart(random, options).text("G");
    Sample sample(text, options);
    if (sample.alphabet.empty()) {
      leaveOut();
      continue;
    }
    std::string formula = randomFormula(random, sample.alphabet, sample.vocabulary()).text;
    std::string pattern = randomPattern(random, sample.alphabet, sample.vocabulary(), false).text;
    text.append("formula F = ").append(formula).append(";\npattern Bad = ").append(pattern);
    examineLaws(seed, text + R"(;
      assert satisfies(G, F); assert satisfies(projection(G), F) within 1;
      assert never(G, Bad); assert never(projection(G), Bad) within 1;)",
                recutCharts);
  }
}

TEST(Graphs, AnyPatternUnderABoundAgreesWithEverySchedule) {
  forEachSample(150, [](Sample &sample, Random &random, Tally &tally) {
    Twin twin = sample.twin(random.between(1, 2), /*everySchedule=*/true);
    twin.mayBeUnknown = sample.model.check("cooperative(M)").verdict != Verdict::Holds;
    twin.comparePattern(random, sample.alphabet, /*longLoops=*/true, tally);
  });
}

} // namespace
} // namespace parley::test
