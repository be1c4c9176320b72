// Reading a system as if it had no locks, against exploring it with them.

#include "test/support/Examine.h"
#include "test/support/Model.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

/// Writes the same exchange twice: `Free` has no locks, and `S` has some around parts of it.
std::string writeExchange(uint64_t seed) {
  Random random(seed);
  std::vector<std::string> steps[2];
  for (unsigned count = random.between(2, 4); count > 0; --count) {
    unsigned sender = random.below(2);
    std::string name = random.pick({"a", "b"});
    steps[sender].push_back("send " + name + " to P[" + std::to_string(1 - sender) + "]; ");
    // A receive may come after later sends, so that messages cross.
    steps[1 - sender].push_back("receive " + name + " from P[" + std::to_string(sender) + "]; ");
    if (std::vector<std::string> &own = steps[sender]; own.size() > 1 && random.percent(30))
      std::swap(own.back(), own[own.size() - 2]);
  }
  std::string free;
  std::string locked;
  for (unsigned process = 0; process < 2; ++process) {
    std::string opening = "if i == " + std::to_string(process) + " { ";
    free += opening;
    locked += opening;
    unsigned open = 0;
    for (const std::string &step : steps[process]) {
      for (; random.percent(step[0] == 's' ? 50 : 12); ++open)
        locked += "locked " + random.pick({"L", "L", "K", "R", "R", "W", "shared W"}) + " { ";
      free += step;
      locked += step;
      for (; open > 0 && random.percent(70); --open)
        locked += "} ";
    }
    free += "} ";
    locked += std::string(open, '}') + (random.percent(8) ? " acquire L; } " : " } ");
  }
  return "process P[2]; message a, b; lock K, L; reentrant lock R; rw lock W;\n"
         "system Free { process P[i] { " +
         free + "} }\nsystem S { process P[i] { " + locked + "} }\n";
}

TEST(Sections, AreLeftOutOnlyIfThatChangesNoScenario) {
  size_t failures = 0;
  for (uint64_t seed : seeds(200)) {
    examine(seed, writeExchange(seed), [&](const std::string &text) {
      Model model(text);
      for (const char *claim : {"included(Free, S)", "included(Free, S) within 1"}) {
        Verdict explored = model.check(claim, {.reduce = false}).verdict;
        EXPECT_EQ(model.check(claim).verdict, explored) << claim;
        failures += explored == Verdict::Fails;
      }
    });
  }
  EXPECT_VARIETY(failures > 20 && failures < 300);
}

} // namespace
} // namespace parley::test
