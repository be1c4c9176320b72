// `forall_bounded` in nodes that cannot reach `end`, where messages need not match, against every
// run of every short path.

#include "Halts.h"
#include "test/support/Charts.h"
#include "test/support/Examine.h"

#include <gtest/gtest.h>

#include <deque>

namespace parley::test {
namespace {

/// The nodes have only half messages.
class DeadPaths {
public:
  DeadPaths(const Chart &graph, const ChartOptions &options, size_t longest)
      : graph(graph), options(options), longest(longest), events(options.processes) {
    extend(graph.parts.size(), 0);
  }

  size_t peak = 0;
  bool isWhole = true;

private:
  struct Placed {
    ChartEvent event;
    /// The nodes before it on the path.
    size_t depth;
  };
  using Queues = std::map<std::tuple<unsigned, unsigned, unsigned>, std::deque<Placed>>;

  void extend(size_t node, size_t depth) {
    if (depth == longest || graph.edges[node].empty()) {
      isWhole &= graph.edges[node].empty();
      seen.clear();
      run(std::vector<size_t>(options.processes), {});
      return;
    }
    for (unsigned next : graph.edges[node]) {
      auto before = events;
      for (const Chart &part : graph.parts[next].parts)
        events[part.event.process].push_back({part.event, depth});
      extend(next, depth + 1);
      events = before;
    }
  }

  bool pass(Placed next, Queues &queues) {
    std::deque<Placed> &queue = queues[options.channelOf(next.event)];
    if (next.event.kind == Event::Kind::Send) {
      queue.push_back(next);
      peak = std::max(peak, queue.size());
      return true;
    }
    if (queue.empty() || queue.front().event.name != next.event.name ||
        queue.front().depth > next.depth)
      return false;
    queue.pop_front();
    return true;
  }

  void run(const std::vector<size_t> &done, const Queues &queues) {
    if (!seen.insert(done).second)
      return;
    for (unsigned process = 0; process < options.processes; ++process) {
      std::vector<size_t> next = done;
      Queues after = queues;
      if (done[process] < events[process].size() && pass(events[process][next[process]++], after))
        run(next, after);
    }
  }

  const Chart &graph;
  const ChartOptions &options;
  size_t longest;
  /// Of the path, by process.
  std::vector<std::vector<Placed>> events;
  std::set<std::vector<size_t>> seen;
};

Chart randomDeadGraph(Random &random, const ChartOptions &options) {
  unsigned count = random.between(1, 4);
  Chart graph = {Chart::Kind::Graph, {}, std::vector<Chart>(count)};
  graph.edges.resize(count + 1);
  graph.edges.back() = {0};
  for (unsigned node = 0; node < count; ++node) {
    for (unsigned left = random.between(1, 3); left > 0; --left) {
      unsigned process = random.below(options.processes);
      unsigned peer = (process + random.between(1, options.processes - 1)) % options.processes;
      unsigned name = random.below(options.names);
      std::vector<Chart> &parts = graph.parts[node].parts;
      if (random.percent(75))
        parts.push_back({Chart::Kind::Event, {Event::Kind::Send, process, peer, name}});
      if (random.percent(75))
        parts.push_back({Chart::Kind::Event, {Event::Kind::Receive, peer, process, name}});
    }
    if (node + 1 < count)
      graph.edges[node].insert(node + 1);
    if (random.percent(30))
      graph.edges[node].insert(random.below(count));
  }
  return graph;
}

Verdict verdictFor(Model &model, size_t bound, const std::string &name = "G") {
  return model.check("forall_bounded(" + name + ", " + std::to_string(bound) + ")").verdict;
}

/// In graphs this small, only a channel with no bound gets so full.
void expectBoundUnlessOneRunsAway(Model &model) {
  if (model.check("forall_bounded(G)").verdict == Verdict::Holds) {
    EXPECT_NE(verdictFor(model, 48), Verdict::Fails);
  }
}

TEST(DeadEnds, FillChannelsAsFarAsTheyCanRun) {
  for (uint64_t seed : seeds(100)) {
    Random random(seed);
    ChartOptions options = {.processes = random.between(2, 3), .names = random.between(1, 2)};
    Chart graph = randomDeadGraph(random, options);
    std::string text = options.declarations() + graph.text("G");
    SCOPED_TRACE(text);
    Model model(text);
    DeadPaths paths(graph, options, 5);
    if (paths.peak > 0) {
      EXPECT_EQ(verdictFor(model, paths.peak - 1), Verdict::Fails);
    }
    if (paths.isWhole) {
      EXPECT_EQ(verdictFor(model, paths.peak), Verdict::Holds);
    }
    expectBoundUnlessOneRunsAway(model);
  }
}

/// The most that a channel holds in any schedule of the run. It tries every beginning of each
/// process from `process` on.
int peakOf(const EventOrder &run, const std::vector<Written> &path, const ChartOptions &options,
           size_t process = 0, std::map<std::tuple<unsigned, unsigned, unsigned>, int> held = {}) {
  if (process == run.size()) {
    auto lengths = llvm::make_second_range(held);
    return held.empty() || *llvm::min_element(lengths) < 0 ? 0 : *llvm::max_element(lengths);
  }
  int peak = peakOf(run, path, options, process + 1, held);
  for (size_t index : run[process]) {
    ChartEvent event = path[index].event;
    if (event.kind == Event::Kind::Action)
      continue;
    held[options.channelOf(event)] += event.kind == Event::Kind::Send ? 1 : -1;
    peak = std::max(peak, peakOf(run, path, options, process + 1, held));
  }
  return peak;
}

/// An interleaving that gets through counts for certain, and if all get stuck then one does.
struct PeakRange {
  int certain = 0;
  int possible = 0;

  void add(const std::vector<Written> &path, const ChartOptions &options) {
    auto peaksOf = [&](const std::vector<EventOrder> &runs) {
      std::set<int> peaks;
      for (const EventOrder &run : runs)
        peaks.insert(peakOf(run, path, options));
      return peaks;
    };
    LongestRuns runs = longestRunsOf(path, options);
    std::set<int> through = peaksOf(runs.through);
    std::set<int> stuck = peaksOf(runs.stuck);
    certain = std::max(certain, through.empty() ? *stuck.begin() : *through.rbegin());
    possible = std::max({possible, certain, stuck.empty() ? 0 : *stuck.rbegin()});
  }
};

void compareHaltingPeaks(const std::string &text, const ChartOptions &options) {
  Model model(withRealHalts(text));
  if (model.check("safe(G)").verdict != Verdict::Holds)
    return leaveOut();
  PeakRange peak;
  Language paths = forEachPath(readChart(text, "G"), 14, [&](const ChartPath &path) {
    peak.add(upToHalts(path).events, options);
  });
  if (peak.certain > 0) {
    EXPECT_NE(verdictFor(model, peak.certain - 1), Verdict::Holds);
  }
  if (paths.isWhole && !paths.isExhausted) {
    EXPECT_NE(verdictFor(model, peak.possible), Verdict::Fails);
  }
  expectBoundUnlessOneRunsAway(model);
}

TEST(DeadEnds, InAndAroundPars) {
  for (uint64_t seed : seeds(150)) {
    Random random(seed);
    auto [options, chart] = randomHaltingChart(random);
    examine(seed, haltingDeclarations(options), chart.text("G"),
            [&](const std::string &text) { compareHaltingPeaks(text, options); });
  }
}

/// A loop is pumped, while rounds that are written out are followed one by one.
void compareWithRoundsWrittenOut(const std::string &text) {
  Model model(text + R"(
    chart Rounds { for i in 1..24 { choice { Round; } } }
    graph G { start -> Lead -> Round -> Round; }
    graph H { start -> Lead -> Rounds; })");
  for (size_t bound : {1, 3}) {
    Verdict ofLoop = verdictFor(model, bound);
    Verdict writtenOut = verdictFor(model, bound, "H");
    if (ofLoop != Verdict::Unknown && writtenOut != Verdict::Unknown) {
      EXPECT_EQ(ofLoop, writtenOut) << bound;
    }
  }
}

TEST(DeadEnds, LoopsRunAsTheirRoundsDo) {
  for (uint64_t seed : seeds(150)) {
    Random random(seed);
    ChartOptions options = {
        .names = 1, .length = 4, .depth = 0, .halves = random.between(0, 100), .slips = 25};
    Chart round = randomChart(random, options);
    llvm::append_range(round.parts, randomChart(random, options).parts);
    for (unsigned swaps = round.parts.empty() ? 0 : random.below(3); swaps > 0; --swaps)
      std::swap(random.pick(round.parts), random.pick(round.parts));
    round.parts.insert(round.parts.begin() + random.below(round.parts.size() + 1),
                       {Chart::Kind::Choice, {}, {Chart()}});
    options.length = 2;
    options.slips = 70;
    examine(seed, options.declarations(),
            randomChart(random, options).text("Lead") + round.text("Round"),
            compareWithRoundsWrittenOut);
  }
}

} // namespace
} // namespace parley::test
