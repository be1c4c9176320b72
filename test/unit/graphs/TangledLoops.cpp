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

/// The two new branches may share a process, which then picks an interleaving. So they cannot loop.
void splitLastBranch(Chart &par, Random &random) {
  std::vector<Chart> statements = par.parts.back().parts;
  if (llvm::is_contained(llvm::map_range(statements, std::mem_fn(&Chart::kind)), Chart::Kind::Loop))
    return;
  par.parts.back() = {};
  par.parts.emplace_back();
  for (const Chart &statement : statements)
    par.parts[random.between(1, 2)].parts.push_back(statement);
}

/// Sends a message before the `par` that one of its branches receives, or the other way round.
void addOuterLink(Chart &around, const ChartOptions &options, Random &random) {
  bool isOfStrangers = random.percent(50);
  unsigned inner = isOfStrangers ? firstStranger + random.below(2) : random.below(firstStranger);
  unsigned outer = (inner + random.between(1, options.processes - 1)) % options.processes;
  std::vector<Chart> &branch = around.parts.front().parts[isOfStrangers].parts;
  auto place = branch.begin() + random.below(branch.size() + 1);
  if (random.percent(50)) {
    branch.insert(place, {Chart::Kind::Event, {Event::Kind::Receive, inner, outer}});
    around.parts.insert(around.parts.begin(),
                        {Chart::Kind::Event, {Event::Kind::Send, outer, inner}});
  } else {
    branch.insert(place, {Chart::Kind::Event, {Event::Kind::Send, inner, outer}});
    around.parts.push_back({Chart::Kind::Event, {Event::Kind::Receive, outer, inner}});
  }
}

/// Messages that enter or leave the `par`, either order of its branches, and blocks around it.
Chart inSurroundings(Chart par, const ChartOptions &options, Random &random) {
  Chart around = {Chart::Kind::Sequence, {}, {std::move(par)}};
  if (random.percent(40))
    addOuterLink(around, options, random);
  for (Chart &part : around.parts)
    if (part.kind == Chart::Kind::Par && random.percent(50))
      std::swap(part.parts.front(), part.parts.back());
  if (random.percent(15))
    around = {Chart::Kind::Sequence, {}, {{Chart::Kind::Par, {}, {around, Chart()}}}};
  if (random.percent(options.loops))
    around = {Chart::Kind::Sequence, {}, {{Chart::Kind::Loop, {}, {around}}}};
  return around;
}

} // namespace

ChartOptions tangledLoopOptions(Random &random) {
  return {.processes = firstStranger + 2,
          .names = random.between(1, 2),
          .length = 2,
          .depth = random.below(2),
          .halves = random.between(0, 50),
          .loops = 25,
          .pars = 40,
          .perMessage = random.percent(25)};
}

Chart randomTangledLoop(Random &random, const ChartOptions &overall) {
  ChartOptions options = overall;
  options.loops = 0;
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
  Chart par = {Chart::Kind::Par, {}, {looping, strangers}};
  if (random.percent(35))
    splitLastBranch(par, random);
  return inSurroundings(par, overall, random);
}

Chart safeTangledLoop(Random &random, const ChartOptions &options) {
  while (true) {
    Chart chart = randomTangledLoop(random, options);
    Model model(options.declarations() + chart.text("G"));
    if (model.check("safe(G)").verdict == Verdict::Holds &&
        listingsOf(model.object("G"), model.query()).isTangled)
      return chart;
  }
}

} // namespace parley::test
