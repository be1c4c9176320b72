// Programs that hold one lock very many times, which is too many for the naive explorer. The
// paper's decider is compared with the search of configurations instead.

#include "backend/locks/Deadlock.h"
#include "backend/locks/Reachability.h"
#include "backend/locks/proof/Prover.h"
#include "backend/systems/Configurations.h"
#include "test/support/Examine.h"
#include "test/support/Model.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

std::string writeHoarders(uint64_t seed) {
  Random random(seed);
  auto repeat = [&](const std::string &statement) {
    return "for k in 1.." + random.pick({"1", "17", "18", "18", "40"}) + " { " + statement + " } ";
  };
  std::string text = "reentrant lock M; resource r;\nsystem S {\n"
                     "proc take() { acquire M; } proc drop() { release M; }\n"
                     "proc quit() { acquire M; end; } proc use() { locked M { write r; } }\n"
                     "proc hoard() { ";
  text += repeat(random.pick({"acquire M;", "acquire M;", "take();"}));
  for (unsigned count = random.between(1, 3); count > 0; --count) {
    if (random.percent(40))
      text += repeat(random.pick({"release M;", "release M;", "acquire M;", "drop();"}));
    else
      text += random.pick({"loop { acquire M; } ", "loop { acquire M; acquire M; } ",
                           "loop { take(); } ", "loop { acquire M; opt { release M; } } ",
                           "loop { release M; } ", "use(); ", "opt { locked M { quit(); } } ",
                           "write r; "});
  }
  text +=
      "write r; }\nprocess P { " + random.pick({"hoard(); ", "spawn hoard(); ", "spawn hoard(); "});
  return text + "}\nprocess Q { use(); }\n}\n";
}

TEST(Locks, IsNeverWrongAboutManyHolds) {
  constexpr Caps caps = {.fixed = {.depth = 100}};
  size_t proofs = 0;
  for (uint64_t seed : seeds(60)) {
    examine(seed, writeHoarders(seed), [&](const std::string &text) {
      Model model(text);
      Query query = model.query().with({model.object("S")});
      const locks::Program &program = locks::programOf(query);
      if (program.facts.gap)
        return leaveOut();
      locks::Prover prover(program, query, locks::Prover::Effort::Decide);
      auto compare = [&](Verdict proved, Verdict searched) {
        EXPECT_TRUE(proved == searched || proved == Verdict::Unknown ||
                    searched == Verdict::Unknown);
        EXPECT_TRUE(proved != Verdict::Unknown || !program.flow.hoarded.empty());
        proofs += proved == Verdict::Holds && !program.flow.hoarded.empty();
      };
      compare(locks::proveRaceFree(prover).verdict, searchRace(query, caps).verdict);
      compare(locks::proveDeadlockFree(prover).verdict, searchDeadlock(query, caps).verdict);
    });
  }
  EXPECT_VARIETY(proofs > 0);
}

} // namespace
} // namespace parley::test
