// `forall_bounded` on graphs that never reach `end`, so that their messages need not match, against
// every run of every short path.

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

TEST(DeadEnds, FillChannelsAsFarAsTheyCanRun) {
  for (uint64_t seed : seeds(100)) {
    Random random(seed);
    ChartOptions options = {.processes = random.between(2, 3), .names = random.between(1, 2)};
    Chart graph = randomDeadGraph(random, options);
    std::string text = options.declarations() + graph.text("G");
    SCOPED_TRACE(text);
    Model model(text);
    DeadPaths paths(graph, options, 5);
    auto verdictFor = [&](size_t bound) {
      return model.check("forall_bounded(G, " + std::to_string(bound) + ")").verdict;
    };
    if (paths.peak > 0) {
      EXPECT_EQ(verdictFor(paths.peak - 1), Verdict::Fails);
    }
    if (paths.isWhole) {
      EXPECT_EQ(verdictFor(paths.peak), Verdict::Holds);
    }
    // In graphs this small, only a channel with no bound gets so full.
    if (model.check("forall_bounded(G)").verdict == Verdict::Holds) {
      EXPECT_NE(verdictFor(48), Verdict::Fails);
    }
  }
}

} // namespace
} // namespace parley::test
