// The deciders that are about sets of scenarios, against those sets worked out by brute force.

#include "Halts.h"
#include "TangledLoops.h"
#include "backend/graphs/Compare.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/Listings.h"
#include "backend/graphs/compare/Groups.h"
#include "backend/graphs/lanes/LaneTrace.h"
#include "ir/print/Print.h"
#include "test/support/Charts.h"
#include "test/support/Examine.h"
#include "test/support/Laws.h"

#include <gtest/gtest.h>

#include <map>

namespace parley::test {
namespace {

constexpr size_t maxEvents = 12;

ChartOptions randomOptions(Random &random) {
  return {.processes = random.between(2, 4),
          .names = random.between(1, 2),
          .length = random.between(2, 3),
          .depth = random.between(1, 2),
          .halves = random.between(0, 60),
          .loops = random.between(0, 30),
          .pars = random.between(0, 30),
          .perMessage = random.percent(25)};
}

Chart randomChartOrGraph(Random &random, ChartOptions options) {
  if (random.percent(70))
    return randomChart(random, options);
  options.depth = random.below(2);
  options.length = 2;
  return randomGraph(random, options, random.between(1, 3));
}

/// The least and the most that the fullest channel holds, over all schedules; none if there is
/// none.
class Peaks {
public:
  using Range = std::optional<std::pair<size_t, size_t>>;

  Peaks(const Scenario &scenario, const ChartOptions &options)
      : scenario(scenario), options(options) {}

  Range from(const std::vector<size_t> &positions) {
    auto [known, isNew] = ranges.try_emplace(positions);
    Range &range = known->second;
    if (!isNew)
      return range;
    bool isAtEnd = true;
    for (unsigned process = 0; process < scenario.size(); ++process) {
      if (positions[process] == scenario[process].size())
        continue;
      isAtEnd = false;
      std::vector<size_t> next = positions;
      std::optional<size_t> length = lengthAfter(scenario[process][next[process]++], next);
      if (Range rest = length ? from(next) : std::nullopt) {
        std::pair here(std::max(*length, rest->first), std::max(*length, rest->second));
        range = {std::min(here.first, range.value_or(here).first),
                 std::max(here.second, range.value_or(here).second)};
      }
    }
    return range = isAtEnd ? Range({0, 0}) : range;
  }

private:
  /// Gives nothing if the channel's receives do not match its sends.
  std::optional<size_t> lengthAfter(ChartEvent event, const std::vector<size_t> &positions) const {
    if (event.kind == Event::Kind::Action)
      return 0;
    std::map<Event::Kind, std::vector<unsigned>> names;
    for (unsigned process : {event.process, event.peer})
      for (ChartEvent done : llvm::ArrayRef(scenario[process]).take_front(positions[process]))
        if (options.channelOf(done) == options.channelOf(event))
          names[done.kind].push_back(done.name);
    llvm::ArrayRef<unsigned> sent = names[Event::Kind::Send];
    llvm::ArrayRef<unsigned> received = names[Event::Kind::Receive];
    if (sent.take_front(received.size()) != received)
      return std::nullopt;
    return sent.size() - received.size();
  }

  const Scenario &scenario;
  const ChartOptions &options;
  std::map<std::vector<size_t>, Range> ranges;
};

Peaks::Range peaksOf(const Scenario &scenario, const ChartOptions &options) {
  return Peaks(scenario, options).from(std::vector<size_t>(scenario.size()));
}

/// Swaps some neighbouring arrows, which changes the scenarios only if they share a process, and
/// some branches, which never does.
Chart reordered(Chart chart, Random &random) {
  for (Chart &part : chart.parts)
    part = reordered(part, random);
  if (chart.kind == Chart::Kind::Par && random.percent(50))
    std::swap(chart.parts.front(), chart.parts.back());
  for (size_t index = 1; index < chart.parts.size(); ++index)
    if (chart.parts[index - 1].kind == Chart::Kind::Arrow &&
        chart.parts[index].kind == Chart::Kind::Arrow && random.percent(60))
      std::swap(chart.parts[index - 1], chart.parts[index]);
  return chart;
}

/// Unrelated charts are nearly always disjoint, which would test little.
Chart relative(const Chart &first, const Chart &other, Random &random) {
  using Kind = Chart::Kind;
  switch (random.below(5)) {
  case 0:
    return {Kind::Choice, {}, {other, reordered(first, random)}};
  case 1:
    return {Kind::Loop, {}, {reordered(first, random)}};
  case 2:
    return {Kind::Sequence, {}, {{Kind::Opt, {}, {other}}, first}};
  default:
    return reordered(first, random);
  }
}

/// Declares G and H.
std::string randomPair(Random &random, const ChartOptions &options) {
  Chart first = randomChartOrGraph(random, options);
  Chart second = randomChartOrGraph(random, options);
  if (first.kind != Chart::Kind::Graph && second.kind != Chart::Kind::Graph)
    second = relative(first, second, random);
  return first.text("G") + second.text("H");
}

/// Two models, G and H, with their short scenarios.
struct Case {
  Case(const std::string &text, const ChartOptions &options, size_t longest = maxEvents)
      : options(options), longest(longest), model(std::make_unique<Model>(withRealHalts(text))),
        g(scenariosOf(withoutHaltingPaths(readChart(text, "G")), options, longest)),
        h(scenariosOf(withoutHaltingPaths(readChart(text, "H")), options, longest)) {}

  bool isUsable() const {
    return !g.isExhausted && !h.isExhausted && g.isSafe && h.isSafe && holds("safe(G)") &&
           holds("safe(H)");
  }

  /// `isWrong` says which scenarios break the claim; `candidates` has all the short ones that do.
  void expect(const std::string &claim, const std::set<Scenario> &candidates,
              llvm::function_ref<bool(const Scenario &)> isWrong, bool mayBeUnknown = false) const {
    SCOPED_TRACE(claim);
    Outcome outcome = model->check(claim);
    if (outcome.verdict == Verdict::Unknown) {
      EXPECT_TRUE(mayBeUnknown) << outcome.message;
    } else if (outcome.verdict == Verdict::Holds) {
      EXPECT_TRUE(llvm::none_of(candidates, isWrong));
    } else if (outcome.witness.value().steps.size() <= longest) {
      Scenario shown = scenarioOf(*outcome.witness, model->module().vocabulary, options);
      EXPECT_TRUE(candidates.contains(shown) && isWrong(shown));
    } else {
      EXPECT_FALSE(g.isWhole && h.isWhole);
    }
  }

  bool holds(const std::string &claim) const {
    return model->check(claim).verdict == Verdict::Holds;
  }

  bool isTangled() const { return listingsOf(model->object("G"), model->query()).isTangled; }
  bool mayLackTrace() const {
    return isTangled() && !(holds("cooperative(G)") && holds("exists_bounded(G)"));
  }

  ChartOptions options;
  size_t longest;
  std::unique_ptr<Model> model;
  Language g;
  Language h;
};

using OptionMaker = ChartOptions (*)(Random &);

void forEachCase(size_t count, OptionMaker makeOptions,
                 llvm::ArrayRef<void (*)(const Case &)> comparisons) {
  for (uint64_t seed : seeds(count)) {
    Random random(seed);
    ChartOptions options = makeOptions(random);
    examine(seed, options.declarations(), randomPair(random, options), [&](const auto &text) {
      Case sample(text, options);
      if (!sample.isUsable())
        return leaveOut();
      for (auto *compare : comparisons)
        compare(sample);
    });
  }
}

void examineSafety(uint64_t seed, const Chart &chart, const ChartOptions &options, size_t longest) {
  examine(seed, options.declarations(), chart.text("G"), [&](const std::string &text) {
    Verdict verdict = Model(text).check("safe(G)").verdict;
    Language language = scenariosOf(readChart(text, "G"), options, longest);
    if (language.isSafe && (!language.isWhole || language.isExhausted)) {
      EXPECT_NE(verdict, Verdict::Unknown);
      return leaveOut();
    }
    EXPECT_EQ(verdict, language.isSafe ? Verdict::Holds : Verdict::Fails);
  });
}

void compareSafety(size_t count, OptionMaker makeOptions) {
  for (uint64_t seed : seeds(count)) {
    Random random(seed);
    ChartOptions options = makeOptions(random);
    options.slips = random.between(0, 30);
    examineSafety(seed, randomChartOrGraph(random, options), options, maxEvents);
  }
}

TEST(Scenarios, Safety) { compareSafety(400, randomOptions); }

TEST(Scenarios, SafetyOfTangledPars) { compareSafety(150, tangledOptions); }

/// One safe chart, dealt out at random to the branches of a `par`, which then depend on one
/// another.
TEST(Scenarios, SafetyOfEntangledBranches) {
  for (uint64_t seed : seeds(300)) {
    Random random(seed);
    ChartOptions options = {
        .processes = 2, .names = random.between(1, 2), .length = 5, .depth = 0, .halves = 100};
    Chart par = {Chart::Kind::Par, {}, std::vector<Chart>(random.between(2, 3))};
    for (unsigned round = 0; round < 2; ++round)
      for (const Chart &part : randomChart(random, options).parts)
        random.pick(par.parts).parts.push_back(part);
    for (Chart &branch : par.parts)
      if (branch.parts.size() > 1 && random.percent(50))
        std::swap(branch.parts.front(), branch.parts.back());
    examineSafety(seed, par, options, 10);
  }
}

void compareInclusions(const Case &c) {
  auto inG = [&](const Scenario &scenario) { return c.g.scenarios.contains(scenario); };
  auto inH = [&](const Scenario &scenario) { return c.h.scenarios.contains(scenario); };
  bool wildG = !c.holds("cooperative(G)");
  bool wildH = !c.holds("cooperative(H)");
  c.expect("included(G, H)", c.g.scenarios, std::not_fn(inH), wildH);
  c.expect("included(H, G)", c.h.scenarios, std::not_fn(inG), wildG);
  std::set<Scenario> either = c.g.scenarios;
  either.insert(c.h.scenarios.begin(), c.h.scenarios.end());
  auto isInOne = [&](const Scenario &scenario) { return inG(scenario) != inH(scenario); };
  c.expect("equal(G, H)", either, isInOne, wildG || wildH);
  c.expect("disjoint(G, H)", c.g.scenarios, inH, wildG && wildH);
  auto isBoundedOutside = [&](const Scenario &scenario) {
    return !inG(scenario) && peaksOf(scenario, c.options)->first <= 1;
  };
  c.expect("included(H, G) within 1", c.h.scenarios, isBoundedOutside, wildG);
}

TEST(Scenarios, Comparisons) { forEachCase(150, randomOptions, compareInclusions); }

void compareBounds(const Case &c) {
  for (size_t bound : {0, 1, 2}) {
    std::string arguments = "(G, " + std::to_string(bound) + ")";
    c.expect("exists_bounded" + arguments, c.g.scenarios,
             [&](const Scenario &scenario) { return peaksOf(scenario, c.options)->first > bound; });
    // A loop's witness is not a whole scenario, nor is one in a node that cannot finish.
    if (c.holds("forall_bounded(G)") && c.holds("can_finish(G)"))
      c.expect("forall_bounded" + arguments, c.g.scenarios, [&](const Scenario &scenario) {
        return peaksOf(scenario, c.options)->second > bound;
      });
  }
  Outcome outcome = c.model->check("exists_bounded(G)");
  if (!outcome.value) {
    EXPECT_EQ(outcome.verdict, Verdict::Fails);
    EXPECT_TRUE(c.isTangled() && !c.holds("exists_bounded(G, 20)"));
    return;
  }
  int64_t least = *outcome.value;
  EXPECT_TRUE(c.holds("exists_bounded(G, " + std::to_string(least) + ")"));
  EXPECT_TRUE(least == 1 || !c.holds("exists_bounded(G, " + std::to_string(least - 1) + ")"));
}

TEST(Scenarios, Bounds) { forEachCase(150, randomOptions, compareBounds); }

std::set<Scenario> oneSwapAway(const std::set<Scenario> &scenarios, const ChartOptions &options) {
  std::set<Scenario> swapped;
  for (Scenario scenario : scenarios) {
    for (std::vector<ChartEvent> &events : scenario) {
      for (size_t index = 1; index < events.size(); ++index) {
        std::swap(events[index - 1], events[index]);
        if (events[index - 1].kind == Event::Kind::Receive && peaksOf(scenario, options))
          swapped.insert(scenario);
        std::swap(events[index - 1], events[index]);
      }
    }
  }
  return swapped;
}

void compareRaces(const Case &c) {
  c.expect(
      "race_free(G)", oneSwapAway(c.g.scenarios, c.options),
      [&](const Scenario &scenario) { return !c.g.scenarios.contains(scenario); },
      !c.holds("cooperative(G)") || c.mayLackTrace());
}

TEST(Scenarios, Races) { forEachCase(150, randomOptions, compareRaces); }

TEST(Scenarios, OfTangledPars) {
  forEachCase(60, tangledOptions, {compareInclusions, compareBounds, compareRaces});
}

void compareTraceWithListings(const Case &c) {
  if (c.mayLackTrace())
    return;
  Query query = c.model->query();
  ObjectId graph = c.model->object("G");
  const Nfa &trace = traceOf(graph, query);
  EXPECT_FALSE(findOutside(trace, graph, query));
  EXPECT_FALSE(findPathOutsideCooperative(listingsOf(graph, query).automaton, trace,
                                          query.vocabulary(), query.budget));
}

TEST(Scenarios, OfTangledLoops) {
  for (uint64_t seed : seeds(40)) {
    Random random(seed);
    ChartOptions options = tangledLoopOptions(random);
    Chart chart = safeTangledLoop(random, options);
    Chart other = relative(chart, safeTangledLoop(random, options), random);
    if (random.percent(50))
      std::swap(chart, other);
    examine(seed, options.declarations(), chart.text("G") + other.text("H"), [&](const auto &text) {
      Case sample(text, options, /*longest=*/16);
      if (!sample.isUsable() || !sample.isTangled())
        return leaveOut();
      for (auto *compare :
           {compareInclusions, compareBounds, compareRaces, compareTraceWithListings})
        compare(sample);
    });
  }
}

/// Mostly `par`s whose branches share processes but no channel, which are decided by lanes.
ChartOptions looseOptions(Random &random) {
  return {.processes = random.between(3, 4),
          .names = 3,
          .length = 2,
          .depth = random.between(1, 2),
          .halves = random.percent(70) ? 0U : 20U,
          .loops = random.between(0, 30),
          .pars = 60,
          .perMessage = random.percent(70)};
}

TEST(Scenarios, OfLoosePars) {
  forEachCase(60, looseOptions, {compareInclusions, compareBounds, compareRaces});
}

void compareWithInterleavings(const std::string &text) {
  Model model(withRealHalts(text));
  if (model.check("safe(G)").verdict != Verdict::Holds ||
      !gainsByLanes(model.object("G"), model.query()))
    return leaveOut();
  for (const char *claim : {"exists_bounded(G)", "forall_bounded(G, 1)", "forall_bounded(G, 2)",
                            "race_free(G)", "included(G, H)", "included(H, G)", "disjoint(G, H)",
                            "conforms(projection(H), G) within 1"}) {
    Outcome expected = model.check(claim, {.reduce = false});
    Outcome outcome = model.check(claim);
    if (expected.verdict == Verdict::Unknown)
      continue;
    EXPECT_EQ(outcome.verdict, expected.verdict) << claim;
    EXPECT_EQ(outcome.value, expected.value) << claim;
  }
}

/// These can be larger than brute force allows.
TEST(Scenarios, LanesAgreeWithInterleavings) {
  for (uint64_t seed : seeds(100)) {
    Random random(seed);
    ChartOptions options = looseOptions(random);
    options.length = 5 - options.depth - random.below(2);
    options.pars = 35;
    examine(seed, options.declarations(), randomPair(random, options), compareWithInterleavings);
  }
}

/// Dead ends add no scenario, even those in a branch of a `par`.
TEST(Scenarios, OfHaltingPars) {
  for (uint64_t seed : seeds(60)) {
    Random random(seed);
    ChartOptions options = seed % 2 == 0 ? looseOptions(random) : tangledOptions(random);
    Chart first = randomChart(random, options);
    Chart second = relative(first, randomChart(random, options), random);
    scatterHalts(first, 20, random);
    scatterHalts(second, 10, random);
    std::string pair = first.text("G") + second.text("H");
    examine(seed, haltingDeclarations(options), pair, [&](const std::string &text) {
      Case sample(text, options);
      if (!sample.g.isSafe || (sample.g.isWhole && !sample.g.isExhausted)) {
        EXPECT_EQ(sample.holds("safe(G)"), sample.g.isSafe);
      }
      if (!sample.isUsable())
        return leaveOut();
      for (auto *compare : {compareInclusions, compareBounds, compareRaces})
        compare(sample);
      if (gainsByLanes(sample.model->object("G"), sample.model->query()))
        compareWithInterleavings(text);
    });
  }
}

/// Moves about half of the statements of the outermost blocks from P0 and P1 to P2 and P3.
void divide(Chart &chart, Random &random, unsigned shift = 0, unsigned chance = 50) {
  chart.event.process += shift;
  chart.event.peer += shift;
  for (Chart &part : chart.parts)
    divide(part, random, random.percent(chance) ? 2 - shift : shift, 15);
}

void compareIndependence(const Case &c) {
  Query query = c.model->query();
  const Nfa &trace = traceOf(c.model->object("G"), query);
  ProcessGroups groups(trace, trace, query.vocabulary());
  compareInclusions(c);
  if (groups.all().size() < 2 || !GroupShares(trace, groups).areIndependent())
    return leaveOut();
  for (const Scenario &one : c.g.scenarios) {
    for (const Scenario &another : c.g.scenarios) {
      Scenario mixed = {one[0], one[1], another[2], another[3]};
      if (llvm::sum_of(llvm::map_range(mixed, std::mem_fn(&Scenario::value_type::size))) <=
          maxEvents) {
        ASSERT_TRUE(c.g.scenarios.contains(mixed));
      }
    }
  }
}

TEST(Scenarios, IndependentGroupsHaveEveryCombination) {
  for (uint64_t seed : seeds(100)) {
    Random random(seed);
    ChartOptions options = {.processes = 2, .names = 1, .depth = 1, .halves = 0};
    Chart chart = randomChart(random, options);
    divide(chart, random);
    Chart other = randomChart(random, options);
    divide(other, random);
    options.processes = 4;
    std::string pair = chart.text("G") + relative(chart, other, random).text("H");
    examine(seed, options.declarations(), pair, [&](const auto &text) {
      Case sample(text, options);
      return sample.isUsable() ? compareIndependence(sample) : leaveOut();
    });
  }
}

TEST(Laws, HoldOfGraphs) {
  const std::string claims = R"(
    assert safe(G); assert can_finish(G); assert cooperative(G); assert local_choice(G);
    assert exists_bounded(G); assert forall_bounded(G); assert forall_bounded(G, 2);
    assert race_free(G); assert realizable(G) within 2; assert included(G, H);
    assert included(H, G); assert disjoint(G, H); assert conforms(projection(G), H) within 1;)";
  for (uint64_t seed : seeds(40)) {
    Random random(seed);
    ChartOptions options = seed % 2 == 0 ? randomOptions(random) : tangledOptions(random);
    options.length = 2;
    options.slips = seed % 5 == 0 ? 10 : 0;
    examineLaws(seed, options.declarations() + randomPair(random, options) + claims, recutCharts);
  }
}

std::string irOf(const std::string &text) {
  Model model(text);
  std::string printed;
  llvm::raw_string_ostream out(printed);
  printModule(model.module(), model.object("G"), {}, out);
  return printed;
}

void expectSameWhenPrinted(const std::string &text) {
  std::string printed = irOf(text);
  EXPECT_EQ(irOf(printed), printed);
  Model original(text);
  for (const std::string &copy : {printed, original.show("G")}) {
    Model again(copy);
    for (const char *claim : {"safe(G)", "can_finish(G)", "cooperative(G)", "local_choice(G)"})
      EXPECT_EQ(again.check(claim).verdict, original.check(claim).verdict) << claim << copy;
  }
}

TEST(Scenarios, PrintedTextCompilesToTheSameGraph) {
  for (uint64_t seed : seeds(200)) {
    Random random(seed);
    ChartOptions options = seed % 4 == 0 ? tangledOptions(random) : randomOptions(random);
    std::string text = options.declarations() + randomChartOrGraph(random, options).text("G");
    examine(seed, text, expectSameWhenPrinted);
  }
}

} // namespace
} // namespace parley::test
