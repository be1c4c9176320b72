// When checks take an implementation on trust. Machines that are too large to search take long to
// derive, so other code is put in the place of small ones.

#include "test/support/Model.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

class Impostors : public testing::Test {
protected:
  void replace(llvm::StringRef implementation, llvm::StringRef impostor) {
    ObjectId replaced = model.object(implementation);
    ObjectId code = model.object(impostor);
    model.module()[replaced].body = model.module()[code].body;
    model.query().workspace.forget(replaced);
  }

  Verdict verdictOf(llvm::StringRef claim) { return model.check(claim).verdict; }

  Model model{R"(
    process P, Q; message a, b; action tick, tock;
    chart Ticks { loop { P does tick; } }
    chart Crossing { loop { choice { P -> Q : a; } or { Q -> P : b; } } }
    system Wrong { process P { opt { do tock; opt { assert false; } } } }
    // It goes wrong in a deeper call than any search comes to.
    system Deep {
      proc descend(left: 0..1100) {
        if left == 0 { do tock; assert false; }
        do tick;
        descend(left - 1);
      }
      process P { opt { descend(1100); } }
    })"};
};

TEST_F(Impostors, AreSearchedFirst) {
  replace("implementation(Ticks)", "Wrong");
  EXPECT_EQ(verdictOf("deadlock_free(implementation(Ticks))"), Verdict::Fails);
  EXPECT_EQ(verdictOf("included(implementation(Ticks), Ticks)"), Verdict::Fails);
}

TEST_F(Impostors, AreTrustedOnlyForTheirCompleteRunsWithoutABound) {
  replace("implementation(Ticks)", "Deep");
  EXPECT_EQ(verdictOf("included(implementation(Ticks), Ticks)"), Verdict::Holds);
  EXPECT_EQ(verdictOf("included(implementation(Ticks), Ticks) within 1"), Verdict::Unknown);
  EXPECT_EQ(verdictOf("conforms(implementation(Ticks), Ticks)"), Verdict::Unknown);
}

TEST_F(Impostors, AreTrustedNotToDeadlockOnlyIfThatWasShown) {
  replace("implementation(Ticks)", "Deep");
  replace("implementation(Crossing)", "Deep");
  EXPECT_EQ(verdictOf("deadlock_free(implementation(Ticks))"), Verdict::Holds);
  EXPECT_EQ(verdictOf("deadlock_free(implementation(Crossing))"), Verdict::Fails);
}

} // namespace
} // namespace parley::test
