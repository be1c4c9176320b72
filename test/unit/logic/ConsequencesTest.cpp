// A search drops a state whose consequences an earlier one covers, so each must really follow.

#include "backend/logic/claims/Consequences.h"

#include <gtest/gtest.h>

namespace parley::logic {
namespace {

class Entailment : public testing::Test {
protected:
  /// That the variable of this level is in one of several unrelated classes.
  Bdd isIn(Level level, uint32_t letters) {
    return claims.make(
        {.kind = Claim::Kind::In, .y = level, .beats = BeatSetId(letters), .origin = origin});
  }
  Bdd exists(Level level, Bdd body) {
    return claims.make({.kind = Claim::Kind::Exists, .y = level, .body = body, .origin = origin});
  }
  /// The consequences of `state` once `elder` has been met.
  Bdd saturateAfter(Bdd elder, Bdd state) {
    Consequences consequences(claims);
    consequences.saturate(elder);
    return consequences.saturate(state);
  }

  Vocabulary vocabulary;
  Budget budget;
  Schedules schedules{Nfa(), vocabulary, budget};
  Claims claims{schedules, budget, Bdds::unlimited};
  Bdds &bdds = claims.bdds;
  OriginId origin = claims.origins.add(SubformulaId(0));
  Bdd weak = exists(1, isIn(1, 0));
  Bdd strong = exists(1, bdds.both(isIn(1, 0), isIn(1, 1)));
};

TEST_F(Entailment, GoesFromMoreConjunctsToFewer) {
  EXPECT_EQ(saturateAfter(weak, strong), bdds.both(strong, weak));
  EXPECT_EQ(saturateAfter(strong, weak), weak);
}

TEST_F(Entailment, NeedsAClaimThatTheStateDemands) {
  Bdd either = bdds.either(isIn(0, 2), strong);
  EXPECT_EQ(saturateAfter(weak, either), either);
}

TEST_F(Entailment, TurnsRoundUnderNegation) {
  Bdd lacksWeak = exists(0, bdds.both(isIn(0, 2), bdds.negate(weak)));
  Bdd lacksStrong = exists(0, bdds.both(isIn(0, 2), bdds.negate(strong)));
  EXPECT_EQ(saturateAfter(lacksStrong, lacksWeak), bdds.both(lacksWeak, lacksStrong));
  EXPECT_EQ(saturateAfter(lacksWeak, lacksStrong), lacksStrong);
}

TEST_F(Entailment, DoesNotTakeABoundVariableForAFreeOne) {
  Bdd body = bdds.both(isIn(0, 0), isIn(1, 1));
  EXPECT_EQ(saturateAfter(exists(1, body), exists(0, body)), exists(0, body));
}

} // namespace
} // namespace parley::logic
