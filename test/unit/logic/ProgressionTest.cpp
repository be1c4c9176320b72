// Letters that do not bear on a state are never tried on it, so none that does may be missed.

#include "backend/logic/claims/Progression.h"

#include <gtest/gtest.h>

namespace parley::logic {
namespace {

/// Two processes, each with one action. The letter of each is the index of its process.
class Bearing : public testing::Test {
protected:
  static Beat actionOn(ProcessId process) {
    return {.event = {.kind = Event::Kind::Action, .process = process}, .lanes = {process}};
  }
  Bdd isOn(Level level, Letter letter) {
    return claims.make({.kind = Claim::Kind::In,
                        .y = level,
                        .beats = claims.intern(BeatSet(2).set(letter)),
                        .origin = origin});
  }
  Bdd exists(Level level, Bdd body) {
    return claims.make({.kind = Claim::Kind::Exists, .y = level, .body = body, .origin = origin});
  }
  bool bearsOn(Letter letter, Bdd state) {
    return Progression(claims).lettersBearingOn(state).test(letter);
  }

  Vocabulary vocabulary;
  Budget budget;
  Schedules schedules{Nfa(), {actionOn(ProcessId(0)), actionOn(ProcessId(1))}, 2, vocabulary};
  Claims claims{schedules, budget, Bdds::unlimited};
  Bdds &bdds = claims.bdds;
  OriginId origin = claims.origins.add(SubformulaId(0));
};

TEST_F(Bearing, IsNarrowedOnlyByTheGuardOfTheBoundVariable) {
  Bdd state = exists(1, bdds.both(isOn(0, 0), isOn(1, 1)));
  EXPECT_FALSE(bearsOn(0, state));
  EXPECT_TRUE(bearsOn(1, state));
}

TEST_F(Bearing, HasTheEventsOfAProcessThatIsAwaited) {
  Bdd isNext = claims.make({.kind = Claim::Kind::First, .process = ProcessId(0), .origin = origin});
  EXPECT_TRUE(bearsOn(0, exists(0, bdds.both(isNext, isOn(0, 1)))));
}

} // namespace
} // namespace parley::logic
