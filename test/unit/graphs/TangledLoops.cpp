#include "TangledLoops.h"

#include "backend/graphs/Listings.h"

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

} // namespace

ChartOptions tangledLoopOptions(Random &random) {
  return {.processes = firstStranger + 2,
          .names = random.between(1, 2),
          .length = 2,
          .depth = random.below(2),
          .halves = random.between(0, 50),
          .loops = 0,
          .pars = 40,
          .perMessage = random.percent(25)};
}

Chart randomTangledLoop(Random &random, ChartOptions options) {
  options.processes = firstStranger;
  Chart looping = randomChart(random, options);
  options.depth = 0;
  Chart round;
  while (round.parts.empty())
    round = randomChart(random, options);
  looping.parts.insert(looping.parts.begin() + random.below(looping.parts.size() + 1),
                       {Chart::Kind::Loop, {}, {round}});
  options.processes = 2;
  options.length = 1;
  Chart strangers = randomChart(random, options);
  moveToStrangers(strangers);
  if (!strangers.parts.empty() && random.percent(25))
    strangers = {Chart::Kind::Sequence, {}, {{Chart::Kind::Loop, {}, {strangers}}}};

  for (unsigned link = 0, count = random.between(2, 4); link < count; ++link) {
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

Chart safeTangledLoop(Random &random, const ChartOptions &options) {
  while (true) {
    Chart chart = {Chart::Kind::Sequence, {}, {randomTangledLoop(random, options)}};
    Model model(options.declarations() + chart.text("G"));
    if (model.check("safe(G)").verdict == Verdict::Holds &&
        listingsOf(model.object("G"), model.query()).isTangled)
      return chart;
  }
}

} // namespace parley::test
