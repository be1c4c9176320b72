// The checks on configurations, against the naive explorer.

#include "RandomMachines.h"
#include "RandomSharing.h"
#include "backend/locks/Judge.h"
#include "backend/systems/Configurations.h"
#include "backend/systems/inquiry/Readiness.h"
#include "test/support/Examine.h"
#include "test/support/Laws.h"
#include "test/support/Model.h"
#include "test/support/NaiveSystem.h"
#include "test/support/RandomSystem.h"

#include <gtest/gtest.h>

#include <map>

namespace parley::test {
namespace {

constexpr SearchOptions allOptions[] = {{1, true}, {1, false}, {2, true}, {2, false}};
constexpr Caps caps = {{.threads = 4, .depth = 5}, 20'000};

/// Half of the systems pass messages only, as those are reduced the most.
SystemKnobs knobsFor(uint64_t seed) {
  SystemKnobs knobs = SystemKnobs::finite(seed);
  if (seed % 2 == 0)
    return {.processes = 2 + unsigned(seed / 2 % 3),
            .size = 2 + unsigned(seed / 6 % 3),
            .tags = knobs.tags,
            .perMessage = knobs.perMessage,
            .variables = knobs.variables,
            .errors = knobs.errors,
            .jumps = knobs.jumps,
            .procedures = knobs.procedures};
  if (seed % 6 == 1) {
    knobs.processes = knobs.size = 2;
    knobs.spawn = knobs.join = true;
  }
  return knobs;
}

/// Even seeds give machines, and odd ones structured code.
std::string systemFor(uint64_t seed) {
  return seed % 2 == 0 ? randomMachines(seed) : randomSystem(seed, knobsFor(seed / 2));
}

Verdict verdictFor(bool isRefuted) { return isRefuted ? Verdict::Fails : Verdict::Holds; }

class Trial {
public:
  Trial(const std::string &text, NaiveLimits limits)
      : model(text), system(model.object("S")), naive(system, model.query(), limits),
        within(limits.within) {}

  Query query(SearchOptions options, llvm::ArrayRef<const char *> others = {}) {
    Query query = model.query(options).with({system});
    for (const char *name : others)
      query.arguments.emplace_back(model.object(name));
    query.within = within;
    return query;
  }

  Verdict check(const std::string &claim, SearchOptions options) {
    return model.check(claim + (within ? " within " + std::to_string(*within) : ""), options)
        .verdict;
  }

  /// A search under the same limits as the naive one must decide whatever that does.
  void expect(bool shown, const Outcome &outcome) const {
    Verdict verdict = outcome.verdict;
    if (naive.exact)
      EXPECT_EQ(verdict, verdictFor(shown)) << outcome.message;
    else
      EXPECT_FALSE(shown && verdict == Verdict::Holds);
  }

  Model model;
  ObjectId system;
  NaiveSystem naive;
  std::optional<int32_t> within;
};

NaiveLimits limitsFor(uint64_t seed) {
  NaiveLimits limits = {.states = 2'000, .channel = 3, .threads = 5};
  if (seed % 5 != 0)
    limits.within = 1 + seed % 5 / 3;
  return limits;
}

void compareSearches(const std::string &text, NaiveLimits limits) {
  Trial trial(text, limits);
  bool isStuck = trial.naive.hasRuntimeError() || trial.naive.hasDeadlock();
  bool races = trial.naive.hasRace();
  for (SearchOptions options : allOptions) {
    trial.expect(isStuck, searchDeadlock(trial.query(options), caps));
    trial.expect(races, searchRace(trial.query(options), caps));
  }
}

TEST(States, DeadlocksAndRacesAgreeWithTheNaiveExplorer) {
  for (uint64_t seed : seeds(200))
    examine(seed, systemFor(seed), [&](auto &text) { compareSearches(text, limitsFor(seed)); });
}

void compareLiveness(Trial &trial) {
  if (!trial.naive.exact)
    return leaveOut();
  bool errs = trial.naive.hasRuntimeError();
  std::pair<std::string, bool> claims[] = {{"progress(S)", errs || trial.naive.starvesThread()},
                                           {"delivers(S)", trial.naive.strandsMessage()}};
  for (const auto &[claim, isFalse] : claims) {
    for (SearchOptions options : allOptions) {
      Verdict verdict = trial.check(claim, options);
      EXPECT_FALSE(isFalse && verdict == Verdict::Holds) << claim;
      if (!errs && (isFalse || !trial.naive.heldUp)) {
        EXPECT_EQ(verdict, verdictFor(isFalse)) << claim;
      }
      // What fails within a bound fails for longer channels too.
      if (verdict == Verdict::Fails && trial.within) {
        EXPECT_NE(trial.model.check(claim + " within 3").verdict, Verdict::Holds) << claim;
      }
    }
  }
}

TEST(States, ProgressAndDeliveryAgreeWithTheNaiveExplorer) {
  for (uint64_t seed : seeds(200))
    examine(seed, systemFor(seed), [&](const std::string &text) {
      Trial trial(text, limitsFor(seed));
      compareLiveness(trial);
    });
}

/// The whole checks, which choose among the deciders for locks and those for messages.
TEST(States, MessagesWithLocksAgreeWithTheNaiveExplorer) {
  for (uint64_t seed : seeds(80))
    examine(seed, randomSystem(seed, SystemKnobs::mixed(seed)), [&](const std::string &text) {
      Trial trial(text, limitsFor(seed));
      compareLiveness(trial);
      if (!trial.naive.exact)
        return;
      bool isStuck = trial.naive.hasRuntimeError() || trial.naive.hasDeadlock();
      for (SearchOptions options : allOptions) {
        EXPECT_EQ(trial.check("deadlock_free(S)", options), verdictFor(isStuck));
        // The naive explorer ends a run at the first chance of an error, while others could go on.
        Verdict races = trial.check("race_free(S)", options);
        EXPECT_TRUE(races == verdictFor(trial.naive.hasRace()) ||
                    (races == Verdict::Fails && trial.naive.hasRuntimeError()));
      }
    });
}

TEST(States, SharedVariablesAgreeWithTheNaiveExplorer) {
  std::map<Verdict, size_t> verdicts;
  for (uint64_t seed : seeds(150))
    examine(seed, randomSharing(seed), [&](const std::string &text) {
      Trial trial(text, {.states = 3'000});
      compareLiveness(trial);
      if (!trial.naive.exact)
        return;
      bool errs = trial.naive.hasRuntimeError();
      Verdict expected = verdictFor(errs || trial.naive.hasDeadlock());
      ++verdicts[expected];
      bool completes = llvm::any_of(trial.naive.runs(/*complete=*/true).states,
                                    [](const Nfa::StateData &state) { return state.accepting; });
      for (SearchOptions options : allOptions) {
        EXPECT_EQ(trial.check("deadlock_free(S)", options), expected);
        if (!errs) {
          EXPECT_EQ(trial.check("satisfies(S, false)", options), verdictFor(completes));
        }
      }
    });
  EXPECT_VARIETY(verdicts[Verdict::Holds] > 20 && verdicts[Verdict::Fails] > 20);
}

/// Nearly every receive has a way out, so the proof often succeeds, and often only just fails.
TEST(Readiness, ProvesOnlyWhatIsTrue) {
  size_t proofs = 0;
  for (uint64_t seed : seeds(300)) {
    SystemKnobs knobs = knobsFor(2 * (seed / 4));
    knobs.impatience = 90;
    knobs.final = seed % 3 == 0;
    knobs.plainLocks = knobs.shared = seed % 16 == 1;
    std::string system = seed % 4 == 0 ? randomMachines(seed) : randomSystem(seed, knobs);
    examine(seed, system, [&](const std::string &text) {
      Model model(text);
      ObjectId id = model.object("S");
      if (!isAlwaysReady(id, model.query()))
        return leaveOut();
      ++proofs;
      NaiveSystem naive(id, model.query(), {.states = 500, .channel = 3});
      EXPECT_FALSE(naive.hasRuntimeError());
      EXPECT_FALSE(naive.hasDeadlock());
      EXPECT_FALSE(naive.starvesThread());
    });
  }
  EXPECT_VARIETY(5 * proofs > seeds(300).size());
}

TEST(Laws, HoldOfSystems) {
  for (uint64_t seed : seeds(40)) {
    std::string text =
        seed % 3 == 0 ? randomSystem(seed, SystemKnobs::mixed(seed)) : systemFor(seed);
    for (const char *check : {"deadlock_free", "progress", "delivers", "race_free"})
      text += "assert " + std::string(check) + "(S) within " + (seed % 5 < 3 ? "1;" : "2;");
    examineLaws(seed, text + "assert contextual(S);");
  }
}

TEST(States, ThreadClassesAgreeWithTheNaiveExplorer) {
  const std::string patterns = R"(
    pattern Here = [at here];
    pattern Holding = [not holding nothing];
    pattern Done = [finished];
    pattern Scattered = .* [at here] .* [not finished] .*;
    pattern Adjacent = .* [finished] [at here] .*;
  )";
  auto compareOn = [](const std::string &text, uint64_t seed) {
    NaiveLimits limits = {.within = 1, .states = 400, .threads = 5, .lingers = true};
    Trial trial(text, limits);
    auto compare = [&](auto search, auto judge, llvm::ArrayRef<const char *> arguments) {
      Query query = trial.query({}, arguments);
      bool shown = llvm::any_of(trial.naive.states, [&](const plain::Configuration &state) {
        plain::SystemRun run(trial.system, query);
        run.configuration = state;
        return !state.fault && judge(run, query);
      });
      for (SearchOptions options : allOptions)
        trial.expect(shown, search(trial.query(options, arguments), caps));
    };
    compare(searchClasses, locks::judgeClasses, {"Here", seed % 2 ? "Holding" : "Done"});
    compare(searchThreadPattern, locks::judgeThreadPattern, {seed % 2 ? "Scattered" : "Adjacent"});
  };
  for (uint64_t seed : seeds(60))
    examine(seed, patterns, randomSystem(seed, knobsFor(2 * seed + 1)),
            [&](const std::string &text) { compareOn(text, seed); });
}

} // namespace
} // namespace parley::test
