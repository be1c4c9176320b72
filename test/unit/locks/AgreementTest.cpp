// Compares the deciders for threads with an explorer that tries every interleaving.

#include "Programs.h"

#include "backend/checks/Decide.h"
#include "backend/locks/Deadlock.h"
#include "backend/locks/Judge.h"
#include "backend/locks/Reachability.h"
#include "backend/locks/proof/Prover.h"
#include "ir/checks/Operation.h"
#include "test/support/Examine.h"
#include "test/support/Laws.h"
#include "test/support/NaiveSystem.h"
#include "test/support/RandomSystem.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

using locks::Prover;

bool naiveRefutes(const NaiveSystem &naive, llvm::StringRef check, const Query &query) {
  if (check == "deadlock_free")
    return naive.hasRuntimeError() || naive.hasDeadlock();
  if (check == "race_free")
    return naive.hasRace();
  auto *find = check == "never" ? locks::findThreadPattern : locks::findClasses;
  plain::SystemRun run(query.objectId(0), query);
  return llvm::any_of(naive.states, [&](const plain::Configuration &state) {
    run.configuration = state;
    // A bounded program has at most five frames. In the others a little of the way must do.
    return !state.fault && find(run, query, naive.exact ? 6 : 2);
  });
}

/// What the paper's decider says by itself, with no cheap proof and no explorer behind it.
Verdict decideAlone(llvm::StringRef check, Query query, bool reduce) {
  query.options.reduce = reduce;
  const locks::Program &program = locks::programOf(query);
  Prover prover(program, query, Prover::Effort::Decide);
  auto *prove = check == "deadlock_free" ? locks::proveDeadlockFree
                : check == "race_free"   ? locks::proveRaceFree
                : check == "never"       ? locks::proveNever
                                         : locks::proveUnreachable;
  Verdict verdict = prove(prover).verdict;
  return verdict == Verdict::Holds && program.facts.gap ? Verdict::Unknown : verdict;
}

struct Tally {
  unsigned proofs = 0;
  unsigned refutations = 0;
};

/// A `fails` has been replayed, so it needs no witness from a search that was cut short.
void expectAgreement(Verdict verdict, bool refuted, bool exact, Tally &tally) {
  EXPECT_FALSE(verdict == Verdict::Holds && refuted);
  EXPECT_FALSE(verdict == Verdict::Fails && !refuted && exact);
  tally.proofs += verdict == Verdict::Holds && exact;
  tally.refutations += verdict == Verdict::Fails && refuted;
}

void compare(const std::string &text, ProgramShape shape, Tally &tally) {
  Model model(text);
  NaiveSystem naive(model.object("S"), model.query(),
                    {.states = shape.isSmall ? 300U : 1500U,
                     .threads = 5,
                     .depth = shape.unbounded ? 3U : 6U,
                     .lingers = true});
  for (const Assertion &assertion : model.module().assertions) {
    SCOPED_TRACE(assertion.text);
    llvm::StringRef check = assertion.check.operation->name;
    Query query = model.query().with(assertion.check.arguments);
    bool refuted = naiveRefutes(naive, check, query);
    Verdict alone = decideAlone(check, query, true);
    expectAgreement(alone, refuted, naive.exact, tally);
    if (shape.leavesClass && shape.unbounded)
      continue;

    Verdict verdict = decide(assertion.check, query).verdict;
    expectAgreement(verdict, refuted, naive.exact, tally);
    if (shape.leavesClass)
      continue;
    EXPECT_NE(verdict, Verdict::Unknown);
    EXPECT_EQ(alone, verdict);
    if (naive.exact) {
      EXPECT_EQ(decideAlone(check, query, false), verdict);
    }
  }
}

void compareAll(size_t count, ProgramShape shape) {
  Tally tally;
  for (uint64_t seed : seeds(count))
    examine(seed, randomLockProgram(seed, shape), [&](auto &text) { compare(text, shape, tally); });
  EXPECT_VARIETY(tally.proofs > 0);
  EXPECT_VARIETY(tally.refutations > 0);
}

TEST(Locks, AgreesOnBoundedPrograms) { compareAll(40, {}); }

TEST(Locks, AgreesWithRecursionSpawnAndJoin) { compareAll(30, {.unbounded = true}); }

TEST(Locks, AgreesOnSmallPrograms) { compareAll(100, {.isSmall = true}); }

TEST(Locks, AgreesOnSmallProgramsWithRecursion) {
  compareAll(60, {.unbounded = true, .isSmall = true});
}

TEST(Locks, AgreesOnBoundedProgramsOutsideTheClass) { compareAll(20, {.leavesClass = true}); }

TEST(Locks, IsNeverWrongOutsideTheClass) {
  compareAll(20, {.unbounded = true, .leavesClass = true});
}

TEST(Locks, IsNeverWrongWithDataJumpsAndMessages) {
  Tally tally;
  for (uint64_t seed : seeds(30)) {
    SystemKnobs knobs = SystemKnobs::finite(seed);
    knobs.processes = 2;
    knobs.plainLocks = knobs.resources = knobs.spawn = knobs.join = true;
    std::string text = randomSystem(seed, knobs) +
                       "assert deadlock_free(S); assert race_free(S);"
                       "assert unreachable(S, [at here], [holding L[0]]);";
    examine(seed, text,
            [&](auto &text) { compare(text, {.unbounded = true, .leavesClass = true}, tally); });
  }
  EXPECT_VARIETY(tally.proofs > 0);
  EXPECT_VARIETY(tally.refutations > 0);
}

TEST(Laws, HoldOfThreads) {
  for (uint64_t seed : seeds(10))
    examineLaws(seed, randomLockProgram(seed, {.unbounded = seed % 4 < 2}));
}

TEST(Locks, NamesTheRecursionThatIsNotContextual) {
  Model model(R"(
    lock A;
    system S {
      proc pass() { release A; acquire A; opt { pass(); } }
      proc use() { locked A { } }
      process Main { locked A { pass(); spawn use(); join; after: } }
    }
    assert unreachable(S, [at after]);)");
  Query query = model.query().with(model.module().assertions[0].check.arguments);
  Outcome outcome =
      locks::proveUnreachable(Prover(locks::programOf(query), query, Prover::Effort::Full));
  EXPECT_EQ(outcome.verdict, Verdict::Unknown);
  EXPECT_EQ(outcome.message, "'pass' releases 'A', which its caller took, within a recursion");
}

} // namespace
} // namespace parley::test
