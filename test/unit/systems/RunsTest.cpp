// The automata of runs and the comparisons, against the scenarios that the naive explorer finds.

#include "backend/systems/Runs.h"
#include "RandomMachines.h"
#include "backend/automata/Basics.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/systems/greedy/Greedy.h"
#include "passes/system/Traits.h"
#include "test/support/Examine.h"
#include "test/support/NaiveSystem.h"
#include "test/support/RandomSystem.h"
#include "test/support/ShortScenarios.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

using Scenarios = std::set<Columns>;

constexpr size_t mostEvents = 5;
constexpr SearchOptions someOptions[] = {{1, true}, {2, false}};

Scenarios scenariosOf(const Nfa &nfa, const Vocabulary &vocabulary) {
  return shortColumnsOf(nfa, mostEvents, vocabulary);
}

/// Whether each process begins with its column in some path of the automaton.
bool hasExtension(const Nfa &nfa, const Columns &columns, const Vocabulary &vocabulary) {
  std::set<std::pair<State, Columns>> seen;
  std::vector<std::pair<State, Columns>> pending = {{Nfa::initial, columns}};
  while (!pending.empty()) {
    auto [state, left] = std::move(pending.back());
    pending.pop_back();
    if (left.empty())
      return true;
    if (!seen.emplace(state, left).second)
      continue;
    for (const Move &move : nfa.states[state].moves) {
      Columns rest = left;
      auto column = move.letter == epsilon
                        ? rest.end()
                        : rest.find(vocabulary.events[EventId(move.letter)].process);
      if (column != rest.end() && column->second.front() != move.letter)
        continue;
      if (column != rest.end())
        column->second.erase(column->second.begin());
      std::erase_if(rest, [](const auto &entry) { return entry.second.empty(); });
      pending.emplace_back(move.target, std::move(rest));
    }
  }
  return false;
}

Nfa automatonOf(ObjectId system, Runs runs, const Query &query) {
  Nfa nfa;
  examineRuns(system, runs, query, [&](const RunAutomaton &automaton) {
    nfa = automaton.nfa;
    return Outcome::holds();
  });
  return nfa;
}

TEST(Runs, KeepEveryScenarioAndAnExtensionOfEveryRun) {
  for (uint64_t seed : seeds(60)) {
    SystemKnobs knobs = SystemKnobs::finite(seed);
    knobs.size = 2 + seed % 2;
    examine(seed, randomSystem(seed, knobs), [&](const std::string &text) {
      Model model(text);
      ObjectId system = model.object("S");
      NaiveLimits limits = {.within = 1 + seed % 3 / 2, .states = 600};
      NaiveSystem naive(system, model.query(), limits);
      if (!naive.exact)
        return leaveOut();
      const Vocabulary &vocabulary = model.module().vocabulary;
      Scenarios complete = scenariosOf(naive.runs(true), vocabulary);
      Scenarios all = scenariosOf(naive.runs(false), vocabulary);
      for (SearchOptions options : someOptions) {
        Query query = model.query(options);
        query.within = limits.within;
        EXPECT_EQ(scenariosOf(automatonOf(system, Runs::Complete, query), vocabulary), complete);
        Nfa extensions = automatonOf(system, Runs::Extensions, query);
        // The naive explorer ends a run at the first chance of an error, while others could go on.
        EXPECT_TRUE(naive.hasRuntimeError() ||
                    std::ranges::includes(all, scenariosOf(extensions, vocabulary)));
        EXPECT_TRUE(llvm::all_of(
            all, [&](const Columns &run) { return hasExtension(extensions, run, vocabulary); }));
      }
    });
  }
}

/// One side of a comparison, within a bound of 2. With so few events, every scenario has a
/// schedule within that.
struct Side {
  Side(Model &model, const std::string &name) : name(name) {
    ObjectId object = model.object(name);
    isGraph = model.module()[object].kind == ObjectKind::Graph;
    if (isGraph) {
      completeRuns = traceOf(object, model.query());
    } else {
      NaiveSystem naive(object, model.query(), {.within = 2, .states = 600});
      completeRuns = naive.runs(true);
      allRuns = naive.runs(false);
      isExact = naive.exact;
    }
    scenarios = scenariosOf(trim(completeRuns), model.module().vocabulary);
  }

  /// Whether this side is known to lack a scenario of the other.
  bool lacksOneOf(const Side &other) const {
    return isExact && !std::ranges::includes(scenarios, other.scenarios);
  }

  std::string name;
  bool isGraph;
  bool isExact = true;
  Nfa completeRuns;
  /// Of a system.
  Nfa allRuns;
  Scenarios scenarios;
};

/// A failure is replayed by the check itself, so it is `holds` that needs a second opinion.
void compareSides(Model &model, const Side &left, const Side &right) {
  const Vocabulary &vocabulary = model.module().vocabulary;
  auto isDecidable = [&](const Side &side) {
    return !side.isGraph || isCooperative(model.object(side.name), model.query());
  };
  auto isShared = [&](const Columns &scenario) { return left.scenarios.contains(scenario); };
  for (SearchOptions options : someOptions) {
    auto holds = [&](const std::string &check) {
      std::string claim = check + "(" + left.name + ", " + right.name + ") within 2";
      Verdict verdict = model.check(claim, options).verdict;
      EXPECT_TRUE(verdict != Verdict::Unknown || !isDecidable(right)) << claim;
      return verdict == Verdict::Holds;
    };
    EXPECT_FALSE(holds("included") && right.lacksOneOf(left));
    EXPECT_FALSE(holds("disjoint") && llvm::any_of(right.scenarios, isShared));
    // The question is symmetric, so it is asked one way round.
    if (left.name < right.name && isDecidable(left) && holds("equal")) {
      EXPECT_FALSE(right.lacksOneOf(left) || left.lacksOneOf(right));
    }
    if (right.isGraph && holds("conforms")) {
      for (const Columns &run : scenariosOf(left.allRuns, vocabulary))
        EXPECT_TRUE(hasExtension(right.completeRuns, run, vocabulary));
    }
  }
}

TEST(Comparisons, OfSystemsAgreeWithTheirScenarios) {
  for (uint64_t seed : seeds(40)) {
    SystemKnobs knobs = {.processes = 2,
                         .size = 3,
                         .tags = seed % 2 == 0,
                         .perMessage = seed % 5 < 2,
                         .final = seed % 3 == 0};
    std::string text = randomSystem(seed, knobs);
    // A copy that can do less, so that inclusion is in doubt one way and holds the other.
    std::string copy = "system T" + llvm::StringRef(text).split("system S").second.str();
    if (size_t loop = copy.find("loop {"); loop != std::string::npos && seed % 4 != 0)
      copy.replace(loop, 4, "opt");
    examine(seed, text + copy, [&](const std::string &both) {
      Model model(both);
      Side whole(model, "S");
      Side part(model, "T");
      compareSides(model, whole, part);
      compareSides(model, part, whole);
      // The shrinker may leave a copy that can do more.
      if (!knobs.final && both == text + copy) {
        EXPECT_EQ(model.check("included(T, S) within 2").verdict, Verdict::Holds);
      }
    });
  }
}

TEST(Comparisons, OfGraphsAndProjectionsAgreeWithTheirScenarios) {
  for (uint64_t seed : seeds(40)) {
    Random random(seed);
    ChartOptions options = {.processes = 2 + unsigned(seed % 2),
                            .length = 2,
                            .pars = seed % 4 == 0 ? 20U : 0U,
                            .perMessage = seed % 5 < 2,
                            .tangles = 50};
    std::string charts = randomChart(random, options).text("G");
    charts += randomChart(random, options).text("H");
    examine(seed, options.declarations(), charts, [&](const std::string &text) {
      Model model(text);
      EXPECT_EQ(model.check("included(G, projection(G))").verdict, Verdict::Holds);
      if (!isCooperative(model.object("G"), model.query()) ||
          !isCooperative(model.object("H"), model.query()))
        leaveOut();
      Side projection(model, "projection(G)");
      compareSides(model, Side(model, "H"), projection);
      if (isCooperative(model.object("G"), model.query()))
        compareSides(model, projection, Side(model, "G"));
    });
  }
}

/// The greedy searches by themselves, at bounds that many runs pass.
TEST(Greedy, ProvesOnlyWhatIsTrue) {
  size_t runProofs = 0;
  size_t deadlockProofs = 0;
  for (uint64_t seed : seeds(120)) {
    SystemKnobs knobs = {.size = 3,
                         .tags = seed % 4 == 0,
                         .perMessage = seed % 5 == 0,
                         .variables = seed % 8 == 0,
                         .errors = seed % 16 == 0,
                         .final = seed % 3 == 0};
    std::string code = seed % 2 == 0 ? randomSystem(seed, knobs) : randomMachines(seed);
    examine(seed, code, [&](const std::string &text) {
      Model model(text);
      ObjectId id = model.object("S");
      Query query = model.query();
      const System &system = model.module()[id].as<System>();
      if (!traitsOf(system, query.vocabulary()).isTabular())
        return leaveOut();
      Tabulator tabulator(system, query.vocabulary(), {}, query.budget);
      tabulator.complete(greedy::tableLimit(system));
      greedy::Effort effort = {1 + uint32_t(seed / 2 % 2), 2'000};
      NaiveSystem naive(id, query, {.states = 2'000, .channel = 4});

      if (greedy::provesNoDeadlock(tabulator.tables(), effort, query.budget)) {
        ++deadlockProofs;
        EXPECT_FALSE(naive.hasDeadlock() || naive.hasRuntimeError());
      }
      if (auto runs =
              greedy::findCompleteRuns(tabulator.tables(), tabulator, effort, query.budget)) {
        ++runProofs;
        Scenarios found = scenariosOf(*runs, query.vocabulary());
        Scenarios expected = scenariosOf(trim(naive.runs(true)), query.vocabulary());
        EXPECT_TRUE(naive.exact ? found == expected : std::ranges::includes(found, expected));
      }
    });
  }
  EXPECT_VARIETY(runProofs > 0);
  EXPECT_VARIETY(deadlockProofs > 0);
}

} // namespace
} // namespace parley::test
