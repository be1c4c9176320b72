// A goal that runs out of nodes is put off, or the search gives up. It is never forgotten.

#include "backend/graphs/GraphFacts.h"
#include "backend/logic/claims/Bdd.h"
#include "backend/logic/formulas/Pursue.h"
#include "test/support/Model.h"

#include <gtest/gtest.h>

namespace parley::logic {
namespace {

TEST(NodeLimit, HidesNoExample) {
  test::Model model(R"(
    process P; action a, b, c;
    chart G { loop { choice { P does a; } or { P does b; } } }
    formula Impossible = exists x in [P does c]: true;
    formula Repeats = exists x in [P does a]: exists y in [P does b]: exists z in [P does a]:
      next(x, y) and y < z and forall u in [P does b]: exists v in [P does a]: next(u, v);
    formula F = Impossible or Repeats;)");
  Query query = model.query();
  const auto &formula = model.module()[model.object("F")].as<Formula>();
  Schedules schedules(traceOf(model.object("G"), query), query.vocabulary(), query.budget);
  ClassMatches classes(formula, schedules);
  Goal goal = {.conjuncts = {{formula.root, true}}};
  ASSERT_EQ(splitGoal(formula, goal).size(), 2U);

  auto givesUp = [&](size_t nodeLimit) {
    try {
      EXPECT_TRUE(findExample(goal, classes, query.budget, nodeLimit)) << nodeLimit;
      return false;
    } catch (const OutOfNodes &) {
      return true;
    }
  };
  constexpr size_t fewest = 16;
  size_t nodeLimit = fewest;
  while (givesUp(nodeLimit))
    nodeLimit *= 2;
  EXPECT_GT(nodeLimit, fewest);
}

} // namespace
} // namespace parley::logic
