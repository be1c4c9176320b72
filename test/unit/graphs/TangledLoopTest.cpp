// `safe` where a branch of `par` loops while it waits for another, against brute force.

#include "test/support/Charts.h"
#include "test/support/Examine.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

/// The first branch has the processes below this one, and the second this one and the next.
constexpr unsigned firstStranger = 3;

void moveToStrangers(Chart &chart) {
  chart.event.process += firstStranger;
  chart.event.peer += firstStranger;
  for (Chart &part : chart.parts)
    moveToStrangers(part);
}

/// Mostly puts the receive first in its branch and the send last, so that each waits for the other.
void addLink(ChartEvent send, Chart &sender, Chart &receiver, Random &random) {
  auto placeIn = [&](const Chart &branch, size_t usual) {
    return random.percent(80) ? usual : random.below(branch.parts.size() + 1);
  };
  ChartEvent receive = {Event::Kind::Receive, send.peer, send.process, send.name};
  sender.parts.insert(sender.parts.begin() + placeIn(sender, sender.parts.size()),
                      {Chart::Kind::Event, send});
  receiver.parts.insert(receiver.parts.begin() + placeIn(receiver, 0),
                        {Chart::Kind::Event, receive});
}

Chart randomTangledLoop(Random &random, ChartOptions options) {
  options.processes = firstStranger;
  Chart looping = randomChart(random, options);
  options.depth = 0;
  Chart round = randomChart(random, options);
  looping.parts.insert(looping.parts.begin() + random.below(looping.parts.size() + 1),
                       {Chart::Kind::Loop, {}, {round}});
  options.processes = 2;
  options.length = 1;
  Chart strangers = randomChart(random, options);
  moveToStrangers(strangers);

  for (unsigned link = 0, count = random.between(2, 3); link < count; ++link) {
    unsigned near = random.below(firstStranger);
    unsigned far = firstStranger + random.percent(25);
    unsigned name = random.below(options.names);
    if (link % 2 == 0)
      addLink({Event::Kind::Send, far, near, name}, strangers, looping, random);
    else
      addLink({Event::Kind::Send, near, far, name}, looping, strangers, random);
  }
  return {Chart::Kind::Par, {}, {looping, strangers}};
}

void compareTangledSafety(const std::string &text, const ChartOptions &options) {
  Verdict verdict = Model(text).check("safe(G)").verdict;
  Chart chart = readChart(text, "G");
  Language language = scenariosOf(chart, options, 16);
  // The shortest fault may take several rounds.
  for (size_t longest = 24; language.isSafe && verdict == Verdict::Fails && longest < 50;
       longest += 8)
    language = scenariosOf(chart, options, longest);
  if (language.isSafe && language.isExhausted)
    return leaveOut();
  EXPECT_EQ(verdict, language.isSafe ? Verdict::Holds : Verdict::Fails);
}

TEST(Scenarios, SafetyOfTangledLoops) {
  for (uint64_t seed : seeds(100)) {
    Random random(seed);
    ChartOptions options = {.processes = firstStranger + 2,
                            .names = random.between(1, 2),
                            .length = 2,
                            .depth = random.below(2),
                            .halves = random.between(0, 50),
                            .loops = 0,
                            .pars = 40,
                            .slips = random.percent(20) ? 10U : 0};
    examine(seed, options.declarations(), randomTangledLoop(random, options).text("G"),
            [&](const std::string &text) { compareTangledSafety(text, options); });
  }
}

} // namespace
} // namespace parley::test
