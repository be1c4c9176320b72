// The simulator against brute force, and the grammars against the graphs that they stand for.

#include "backend/simulate/Simulation.h"
#include "backend/automata/NfaAcceptor.h"
#include "backend/events/Rules.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/agendas/Situations.h"
#include "backend/replay/Scenario.h"
#include "backend/simulate/graphs/Async.h"
#include "test/support/Charts.h"
#include "test/support/Examine.h"
#include "test/support/NaiveSystem.h"
#include "test/support/RandomSystem.h"

#include <gtest/gtest.h>

#include <map>

namespace parley::test {
namespace {

using events::Edge;
using events::Production;
using simulate::Mode;
using EventSet = std::set<ChartEvent>;

constexpr size_t longestScenario = 12;

struct Sample {
  enum class Style : bool { Mixed, ArrowsInPars };

  Sample(uint64_t seed, bool hasLoops, Style style = Style::Mixed)
      : random(seed), options({.processes = random.between(2, 4),
                               .names = random.between(1, 2),
                               .length = random.between(2, 3),
                               .depth = random.between(1, 2),
                               .halves = style == Style::Mixed ? random.between(0, 60) : 0,
                               .loops = hasLoops ? 30U : 0U,
                               .pars = style == Style::Mixed ? random.between(0, 25) : 40,
                               .perMessage = random.percent(25)}),
        chart(hasLoops && random.percent(30) ? randomGraph(random, options, random.between(1, 3))
                                             : randomChart(random, options)),
        text(options.declarations() + chart.text("G")), model(text), graph(model.object("G")),
        query(model.query()), steps(query.vocabulary()) {}

  bool isSafe() { return model.check("safe(G)").verdict == Verdict::Holds; }
  auto start(Mode mode) { return simulate::startSimulation(graph, {mode}, steps, query); }
  ChartEvent eventOf(Letter letter) const {
    return chartEventOf(EventId(letter), steps.vocabulary);
  }
  EventSet enabledIn(simulate::Simulation &simulation) const {
    EventSet found;
    for (Letter letter : simulation.enabled())
      found.insert(eventOf(letter));
    return found;
  }

  Random random;
  ChartOptions options;
  Chart chart;
  std::string text;
  Model model;
  ObjectId graph;
  Query query;
  simulate::Steps steps;
};

/// What can follow `run` in some of the scenarios.
EventSet nextEvents(const Language &language, const Scenario &run, const ChartOptions &options) {
  auto hasMessage = [&](ChartEvent receive) {
    int length = 0;
    for (const std::vector<ChartEvent> &events : run)
      for (ChartEvent event : events)
        if (event.kind != Event::Kind::Action &&
            options.channelOf(event) == options.channelOf(receive))
          length += event.kind == Event::Kind::Send ? 1 : -1;
    return length > 0;
  };
  EventSet found;
  for (const Scenario &scenario : language.scenarios) {
    EventSet next;
    bool begins = true;
    for (auto [done, all] : llvm::zip_equal(run, scenario)) {
      begins &= llvm::ArrayRef(all).take_front(done.size()) == llvm::ArrayRef(done);
      if (done.size() < all.size() &&
          (all[done.size()].kind != Event::Kind::Receive || hasMessage(all[done.size()])))
        next.insert(all[done.size()]);
    }
    if (begins)
      found.merge(next);
  }
  return found;
}

TEST(Simulation, AsyncOffersExactlyWhatCanComeNext) {
  for (uint64_t seed : seeds(600)) {
    Sample sample(seed, seed % 2);
    SCOPED_TRACE(sample.text);
    Language language = scenariosOf(sample.chart, sample.options, longestScenario);
    if (language.isExhausted || !sample.isSafe()) {
      leaveOut();
      continue;
    }
    auto simulation = sample.start(Mode::Async);
    Scenario run(sample.options.processes);
    for (size_t length = 0; length <= longestScenario; ++length) {
      EventSet offered = sample.enabledIn(*simulation);
      EventSet expected = nextEvents(language, run, sample.options);
      ASSERT_TRUE(language.isWhole ? offered == expected
                                   : std::ranges::includes(offered, expected));
      ASSERT_EQ(simulation->isComplete(), language.scenarios.contains(run));
      std::vector<Letter> letters = simulation->enabled();
      if (letters.empty())
        break;
      Letter letter = letters[sample.random.below(letters.size())];
      ASSERT_EQ(simulation->take(letter), 1U);
      run[sample.eventOf(letter).process].push_back(sample.eventOf(letter));
    }
  }
}

/// Of the events of the vocabulary, those that the trace automaton alone lets follow the run.
std::set<Letter> replayableAfter(Witness run, Sample &sample) {
  std::set<Letter> letters;
  const Nfa &trace = traceOf(sample.graph, sample.query);
  run.steps.emplace_back();
  for (EventId event : sample.steps.vocabulary.events.ids()) {
    run.steps.back().event = event;
    if (isScenarioOf(trace, run, sample.steps.vocabulary, sample.query.budget, Extent::Beginning))
      letters.insert(event.index);
  }
  return letters;
}

TEST(Simulation, LongRunsAgreeWithPlainReplay) {
  for (uint64_t seed : seeds(150)) {
    Sample sample(seed, true);
    SCOPED_TRACE(sample.text);
    if (!sample.isSafe()) {
      leaveOut();
      continue;
    }
    // One process is favoured, so that it gets far ahead.
    auto simulation = sample.start(Mode::Async);
    std::vector<Letter> run;
    Witness witness;
    for (std::vector<Letter> letters; run.size() < 150;) {
      letters = simulation->enabled();
      if (letters.empty())
        break;
      run.push_back(letters[sample.random.percent(85) ? 0 : sample.random.below(letters.size())]);
      witness.steps.push_back({EventId(run.back())});
      ASSERT_EQ(simulation->take(run.back()), 1U);
    }
    std::set<Letter> expected = replayableAfter(witness, sample);
    std::vector<Letter> offered = simulation->enabled();
    ASSERT_EQ(std::set(offered.begin(), offered.end()), expected);
    for (Letter last = 0; last < sample.steps.vocabulary.events.size(); ++last) {
      run.push_back(last);
      ASSERT_EQ(sample.start(Mode::Async)->take(run), run.size() - !expected.contains(last));
      run.pop_back();
    }
  }
}

/// The plain grammar of a graph without loops, unfolded to the end.
struct Structure {
  explicit Structure(const events::CoveringGraph &graph)
      : graph(graph), causes(graph.vertices.size()), sources(causes), rivals(causes) {
    for (const Edge &edge : graph.edges) {
      if (edge.kind == Edge::Kind::Conflict) {
        rivals[edge.from].insert(edge.to);
        rivals[edge.to].insert(edge.from);
        continue;
      }
      if (edge.kind == Edge::Kind::Cause)
        causes[edge.to].insert(edge.from);
      sources[edge.to].insert(edge.from);
      sources[edge.to].insert(sources[edge.from].begin(), sources[edge.from].end());
    }
  }

  using Vertices = std::set<uint32_t>;
  Vertices withSources(Vertices vertices) const {
    for (uint32_t vertex : Vertices(vertices))
      vertices.insert(sources[vertex].begin(), sources[vertex].end());
    return vertices;
  }
  bool isFreeOfConflict(const Vertices &vertices) const {
    Vertices all = withSources(vertices);
    return llvm::all_of(all, [&](uint32_t vertex) {
      return llvm::none_of(rivals[vertex], [&](uint32_t rival) { return all.contains(rival); });
    });
  }
  /// The rule of section 4.3.
  std::vector<uint32_t> enabledAfter(const Vertices &done) const {
    std::vector<uint32_t> enabled;
    for (uint32_t vertex = 0; vertex < causes.size(); ++vertex) {
      Vertices more = done;
      if (more.insert(vertex).second && std::ranges::includes(done, causes[vertex]) &&
          isFreeOfConflict(more))
        enabled.push_back(vertex);
    }
    return enabled;
  }
  /// Sections 4.4 and 4.5: no choice before it is open, nor for a consensus is a rival held up.
  bool isHeldBack(uint32_t vertex, const Vertices &done, Mode mode) const {
    auto isOpen = [&](uint32_t first) {
      Vertices choice = rivals[first];
      for (uint32_t rival : rivals[first])
        choice.insert(rivals[rival].begin(), rivals[rival].end());
      return !choice.empty() && llvm::none_of(choice, [&](uint32_t v) { return done.contains(v); });
    };
    auto waits = [&](uint32_t first) { return !std::ranges::includes(done, causes[first]); };
    auto waitsOrHasWaitingRival = [&](uint32_t rival) {
      return waits(rival) || llvm::any_of(rivals[rival], waits);
    };
    return (mode != Mode::Async && llvm::any_of(sources[vertex], isOpen)) ||
           (mode == Mode::Consensus && isOpen(vertex) &&
            llvm::any_of(rivals[vertex], waitsOrHasWaitingRival));
  }

  const events::CoveringGraph &graph;
  std::vector<Vertices> causes;
  /// Through causes and inheritance, at any distance.
  std::vector<Vertices> sources;
  std::vector<Vertices> rivals;
};

void compareWithStructure(Sample &sample, const Structure &structure, Mode mode) {
  auto simulation = sample.start(mode);
  for (std::set<Structure::Vertices> configurations = {{}};;) {
    std::map<Letter, std::set<Structure::Vertices>> next;
    for (const Structure::Vertices &done : configurations) {
      for (uint32_t vertex : structure.enabledAfter(done)) {
        Structure::Vertices more = done;
        more.insert(vertex);
        if (!structure.isHeldBack(vertex, done, mode))
          next[structure.graph.vertices[vertex].event.index].insert(more);
      }
    }
    std::vector<Letter> letters = simulation->enabled();
    llvm::sort(letters);
    ASSERT_TRUE(llvm::equal(letters, llvm::make_first_range(next))) << "mode " << int(mode);
    if (letters.empty())
      break;
    Letter letter = letters[sample.random.below(letters.size())];
    ASSERT_EQ(simulation->take(letter), 1U);
    configurations = next[letter];
  }
  ASSERT_TRUE(simulation->isComplete());
}

TEST(Simulation, ModesFollowThePapersRulesOnTheCoveringGraph) {
  for (uint64_t seed : seeds(400)) {
    Sample sample(seed, false);
    SCOPED_TRACE(sample.text);
    if (!sample.isSafe()) {
      leaveOut();
      continue;
    }
    events::CoveringGraph graph = events::unfoldEvents(sample.graph, sample.query, 80);
    if (!graph.cuts.empty()) {
      leaveOut();
      continue;
    }
    Structure structure(graph);
    compareWithStructure(sample, structure, Mode::Async);
    // The paper has no `par`, and its conflicts do not show a choice between something and nothing.
    if (llvm::none_of(std::array{"par", "opt", "{  }"}, [&](const char *word) {
          return llvm::StringRef(sample.text).contains(word);
        }))
      for (Mode mode : {Mode::Conflict, Mode::Consensus})
        compareWithStructure(sample, structure, mode);
  }
}

TEST(Simulation, LocalChoicesMakeConflictModeAsync) {
  for (uint64_t seed : seeds(600)) {
    Sample sample(seed, true, Sample::Style::ArrowsInPars);
    SCOPED_TRACE(sample.text);
    if (!sample.isSafe() || !agenda::readsAllSchedules(sample.graph, sample.query)) {
      leaveOut();
      continue;
    }
    auto async = simulate::simulateAsync(sample.graph, sample.query);
    auto conflict = sample.start(Mode::Conflict);
    for (size_t length = 0; length < 20; ++length) {
      ASSERT_EQ(sample.enabledIn(*conflict), sample.enabledIn(*async));
      ASSERT_EQ(conflict->isComplete(), async->isComplete());
      std::vector<Letter> letters = async->enabled();
      if (letters.empty())
        break;
      Letter letter = letters[sample.random.below(letters.size())];
      ASSERT_EQ(async->take(letter) + conflict->take(letter), 2U);
    }
  }
}

TEST(Simulation, StricterModesOfferLess) {
  for (uint64_t seed : seeds(300)) {
    Sample sample(seed, true, seed % 3 ? Sample::Style::Mixed : Sample::Style::ArrowsInPars);
    SCOPED_TRACE(sample.text);
    if (!sample.isSafe()) {
      leaveOut();
      continue;
    }
    std::array all = {sample.start(Mode::Async), sample.start(Mode::Conflict),
                      sample.start(Mode::Consensus)};
    for (size_t length = 0; length < 20; ++length) {
      for (size_t mode : {1, 2})
        ASSERT_TRUE(
            std::ranges::includes(sample.enabledIn(*all[mode - 1]), sample.enabledIn(*all[mode])));
      std::vector<Letter> letters = all[2]->enabled();
      if (letters.empty())
        break;
      Letter letter = letters[sample.random.below(letters.size())];
      for (const auto &simulation : all)
        ASSERT_EQ(simulation->take(letter), 1U);
    }
  }
}

constexpr uint32_t farAway = 1000;

std::vector<uint32_t> distancesIn(const Production &graph) {
  std::vector<uint32_t> distances(graph.vertices.size());
  for (const Edge &edge : graph.edges)
    if (edge.kind != Edge::Kind::Conflict)
      distances[edge.to] = farAway;
  for (std::vector<uint32_t> before; before != distances;) {
    before = distances;
    for (const Edge &edge : graph.edges)
      for (auto [near, far] : {std::pair(edge.from, edge.to), std::pair(edge.to, edge.from)})
        if (!edge.isFar)
          distances[far] = std::min(distances[far], distances[near] + 1);
  }
  return distances;
}

/// Rewrites each hyperarc that `isWanted` once, and gives whether there was any.
bool rewrite(Production &graph, const events::Grammar &grammar,
             llvm::function_ref<bool(const events::Hyperarc &)> isWanted) {
  bool found = false;
  for (const events::Hyperarc &hyperarc : std::exchange(graph.hyperarcs, {})) {
    if (isWanted(hyperarc)) {
      graph.expand(grammar[hyperarc.rule], hyperarc.vertices);
      found = true;
    } else {
      graph.hyperarcs.push_back(hyperarc);
    }
  }
  return found;
}

/// The same for two graphs whose vertices up to `radius` are alike, by colour refinement.
std::multiset<size_t> shapeOf(const Production &graph, uint32_t radius) {
  std::vector<uint32_t> distances = distancesIn(graph);
  std::vector<size_t> colours;
  colours.reserve(graph.vertices.size());
  for (events::Vertex vertex : graph.vertices)
    colours.push_back(llvm::hash_combine(vertex.event, vertex.loc.begin));
  for (uint32_t round = 0; round <= radius; ++round) {
    std::vector<size_t> old = colours;
    for (const Edge &edge : graph.edges) {
      if (std::max(distances[edge.from], distances[edge.to]) > radius)
        continue;
      colours[edge.to] += llvm::hash_combine(edge.kind, old[edge.from], true);
      colours[edge.from] +=
          llvm::hash_combine(edge.kind, old[edge.to], edge.kind == Edge::Kind::Conflict);
    }
  }
  std::multiset<size_t> shape;
  for (auto [colour, distance] : llvm::zip_equal(colours, distances))
    if (distance <= radius)
      shape.insert(colour);
  return shape;
}

TEST(Grammars, TheNormalisedOneUnfoldsToTheCoveringGraphOneDistanceAtATime) {
  constexpr size_t mostVertices = 300;
  constexpr size_t mostRules = 12;
  std::vector<std::string> tooLarge;
  for (uint64_t seed : seeds(120)) {
    Sample sample(seed, seed % 3);
    SCOPED_TRACE(sample.text);
    if (sample.text.size() > 600 || !sample.isSafe()) {
      leaveOut();
      continue;
    }
    // With no rules merged.
    events::Grammar plain;
    events::Rules rules(sample.graph, sample.query);
    while (plain.size() < rules.size() && plain.size() <= mostRules)
      plain.push_back(rules.make(plain.size()));
    if (plain.size() > mostRules) {
      leaveOut();
      continue;
    }
    events::Grammar normal;
    try {
      normal =
          events::normalize(events::grammarOf(sample.graph, sample.query), sample.query.budget);
    } catch (const Undecided &) {
      tooLarge.push_back(sample.text);
      leaveOut();
      continue;
    }
    auto always = [](const events::Hyperarc &) { return true; };
    Production layers = normal.front();
    Production covering = plain.front();
    rewrite(covering, plain, always);
    for (uint32_t radius = 0; radius < 8 && layers.vertices.size() < mostVertices; ++radius) {
      ASSERT_EQ(shapeOf(layers, radius), shapeOf(covering, radius)) << "at " << radius;
      ASSERT_EQ(shapeOf(layers, radius).size(), layers.vertices.size());
      rewrite(layers, normal, always);
      std::vector<uint32_t> distances;
      auto isNear = [&](const events::Hyperarc &hyperarc) {
        return llvm::any_of(llvm::enumerate(hyperarc.vertices), [&](const auto &joint) {
          return !plain[hyperarc.rule].isFar[joint.index()] && distances[joint.value()] <= radius;
        });
      };
      do
        distances = distancesIn(covering);
      while (rewrite(covering, plain, isNear));
    }
  }
  EXPECT_VARIETY(tooLarge.size() <= seeds(120).size() / 20) << testing::PrintToString(tooLarge);
}

TEST(Simulation, SystemsOfferWhatSomeRunHasNext) {
  for (uint64_t seed : seeds(150)) {
    std::string text = randomSystem(seed, SystemKnobs::finite(seed));
    SCOPED_TRACE(text);
    Model model(text);
    Query query = model.query();
    NaiveSystem naive(model.object("S"), query, {.states = 1500});
    // The twin comes to a silent error at once, though others may take steps before it.
    if (!naive.exact || naive.hasRuntimeError()) {
      leaveOut();
      continue;
    }
    simulate::Steps steps(query.vocabulary());
    auto simulation =
        simulate::startSimulation(model.object("S"), {.mayHideSteps = true}, steps, query);
    NfaAcceptor runs(naive.runs(false));
    NfaAcceptor completeRuns(naive.runs(true));
    Random random(seed);
    for (std::vector<Letter> run; run.size() < 10;) {
      std::vector<Letter> expected;
      for (Letter letter = 0; letter < query.vocabulary().events.size(); ++letter) {
        run.push_back(letter);
        if (acceptsWord(runs, run))
          expected.push_back(letter);
        run.pop_back();
      }
      std::vector<Letter> offered = simulation->enabled();
      llvm::sort(offered);
      ASSERT_EQ(offered, expected);
      ASSERT_EQ(simulation->isComplete(), acceptsWord(completeRuns, run));
      if (offered.empty())
        break;
      run.push_back(random.pick(offered));
      ASSERT_EQ(simulation->take(run.back()), 1U);
    }
  }
}

} // namespace
} // namespace parley::test
