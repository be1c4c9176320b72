// The greedy search for complete runs, on systems whose only ones it could overlook.

#include "backend/systems/greedy/Greedy.h"
#include "backend/automata/Basics.h"
#include "backend/systems/tables/Compiled.h"
#include "test/support/Model.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

/// Nothing if the search gives up.
std::optional<bool> findsCompleteRun(const std::string &processes, uint32_t bound) {
  Model model("process P, Q, R, Relay; message a, b; system S { " + processes + " }");
  Query query = model.query();
  Compiled compiled(model.object("S"), Detail::Events, {TableOptions::Stops::Dropped}, query);
  std::optional<Nfa> runs =
      greedy::findCompleteRuns(compiled.tables(), compiled.tabulator, {bound, 1'000}, query.budget);
  return runs ? std::optional(!isEmptyWhenTrimmed(*runs)) : std::nullopt;
}

TEST(Greedy, LetsAProcessStopThatCouldGoOn) {
  EXPECT_EQ(findsCompleteRun("process P { send a to Q; loop { send b to Q; } }"
                             "process Q { receive a from P; }",
                             1),
            true);
}

TEST(Greedy, LetsAProcessWaitThatCouldPassTheBound) {
  const std::string processes = R"(
    process P {
      send a to Q;
      choice { send a to Q; receive a from Q; } or { receive b from R; send b to Relay; }
    }
    process Q { receive b from Relay; receive a from P; receive a from R; receive a from R; }
    process R { send a to Q; send a to Q; send b to P; }
    process Relay { receive b from P; send b to Q; })";
  EXPECT_EQ(findsCompleteRun(processes, 1), std::nullopt);
  EXPECT_EQ(findsCompleteRun(processes, 2), true);
}

TEST(Greedy, TriesEachChannelThatCouldPassTheBound) {
  const std::string processes = R"(
    process P {
      send a to Q;
      send a to R;
      choice { send a to Q; receive a from Q; } or { send a to R; send b to Relay; }
    }
    process Q { receive b from Relay; receive a from P; }
    process R { receive b from Relay; receive a from P; receive a from P; }
    process Relay { receive b from P; send b to Q; send b to R; })";
  EXPECT_EQ(findsCompleteRun(processes, 1), std::nullopt);
  EXPECT_EQ(findsCompleteRun(processes, 2), true);
}

} // namespace
} // namespace parley::test
