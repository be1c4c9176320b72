// Work that is cut short at any moment gives `unknown` or the right verdict, and leaves nothing
// behind that misleads the next assertion.

#include "Tripwire.h"
#include "backend/checks/Decide.h"
#include "ir/checks/Operation.h"
#include "test/support/Model.h"

#include <gtest/gtest.h>

#include <set>

namespace parley::test {
namespace {

constexpr llvm::StringLiteral everyOperation = R"(
process A, B, C;
message m, n;
action a, s;
lock L, M;
resource r;
symbol idle, token;
chart Ask { loop { A -> B : m; A does s; choice { B -> A : m; } or { B -> A : n; } } }
chart Once { A -> B : m; A does s; B -> A : n; }
chart Tell { loop { A does s; A -> C : m; C -> A : n; } }
chart Racy { A -> C : m; B -> C : n; }
system Pair {
  process A { loop { send m to B; do s; receive n from B; } }
  process B { loop { receive m from A; send n to A; } }
}
proc work() { opt { spawn work(); } locked L { locked M { cs: write r; } } }
system Pool { process A { work(); } process B { locked M { locked L { read r; } } } }
formula Answered = forall x in [A sends m]: exists y in [A receives _]: x < y;
pattern One = idle* token idle*;
pattern Two = .* token .* token .*;
line Passing { start token idle*; rule token idle -> idle token; }

assert safe(Ask);
assert can_finish(Ask);
assert cooperative(product(Ask, Tell));
assert exists_bounded(product(Ask, Tell));
assert forall_bounded(Ask);
assert forall_bounded(Ask, 1);
assert local_choice(Ask);
assert not race_free(Racy);
assert included(Once, Ask);
assert not equal(Once, Ask);
assert not disjoint(Once, Ask);
assert deadlock_free(projection(Ask));
assert progress(Pair);
assert delivers(Pair);
assert conforms(Pair, Ask);
assert realizable(Ask);
assert included(Pair, Ask);
assert equal(implementation(Ask), Ask);
assert not disjoint(Pair, Once);
assert equal(scenarios(Pair, 1), Pair);
assert included(Once, scenarios(Answered, 1, Once));
assert not disjoint(schedules(Once, 1), schedules(Pair, 1));
assert not satisfies(Ask, sentence(Pair));
assert satisfies(Pair, Answered);
assert never(Ask, (.* [A sends m] [A sends m] .*));
assert contextual(Pool);
assert unreachable(Pool, [at cs], [at cs]);
assert race_free(Pool);
assert not deadlock_free(Pool);
assert included(reachable(Passing), One);
assert equal(rotations(One), One);
assert disjoint(intersection(One, Two), One);
assert alphabetic(One);
assert never(Passing, Two);
assert not deadlock_free(Passing);
)";

Verdict decideAssertion(Model &model, size_t index, Budget &budget) {
  const Assertion &assertion = model.module().assertions[index];
  Query query = {model.query().workspace, budget, {}, {}, assertion.within};
  return decide(assertion.check, query).verdict;
}

Verdict expectedOf(const Assertion &assertion) {
  return assertion.negated ? Verdict::Fails : Verdict::Holds;
}

/// Cuts each assertion short at ever later moments, on a fresh model, and then asks it again.
void cutEachShort(llvm::function_ref<void(Budget &)> cut) {
  size_t count = Model(everyOperation).module().assertions.size();
  for (size_t index = 0; index < count; ++index) {
    bool wasCut = true;
    for (uint64_t moment = 0; wasCut; moment += 1 + moment / 4) {
      Model model(everyOperation);
      const Assertion &assertion = model.module().assertions[index];
      SCOPED_TRACE(assertion.text + ", cut at allocation " + std::to_string(moment));
      Budget budget;
      auto action = [&] { cut(budget); };
      Verdict first = [&] {
        Tripwire tripwire(moment, action);
        Verdict verdict = decideAssertion(model, index, budget);
        wasCut = tripwire.isTripped();
        return verdict;
      }();
      ASSERT_TRUE(first == expectedOf(assertion) || (wasCut && first == Verdict::Unknown));
      Budget fresh;
      ASSERT_EQ(decideAssertion(model, index, fresh), expectedOf(assertion));
    }
  }
}

TEST(Interruption, TheModelUsesEveryOperation) {
  Model model(everyOperation);
  const Module &module = model.module();
  std::set<const Operation *> used;
  for (const Assertion &assertion : module.assertions)
    used.insert(assertion.check.operation);
  for (ObjectId id(0); id.index < module.size(); ++id.index)
    if (const std::optional<Application> &derivation = module[id].derivation)
      used.insert(derivation->operation);
  for (const Operation &operation : allOperations())
    EXPECT_TRUE(used.contains(&operation)) << operation.usage();
}

TEST(Interruption, AtALimit) {
  cutEachShort([](Budget &budget) { budget.stop(Budget::Stop::Time); });
}

TEST(Interruption, WhenMemoryRunsOut) {
  cutEachShort([](Budget &) { throw std::bad_alloc(); });
}

} // namespace
} // namespace parley::test
