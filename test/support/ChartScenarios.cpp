// The scenarios of a chart by brute force: every path, and every order of its events.

#include "test/support/Charts.h"

#include "llvm/Support/SaveAndRestore.h"

#include <deque>
#include <map>

namespace parley::test {

bool areConcurrent(const Branches &one, const Branches &another) {
  return llvm::any_of(one, [&](auto entry) {
    auto found = another.find(entry.first);
    return found != another.end() && found->second != entry.second;
  });
}

namespace {

using Kind = Chart::Kind;

bool isOrderedBefore(const std::vector<Written> &path, size_t one, size_t another) {
  return one < another && !areConcurrent(path[one].branches, path[another].branches);
}

class Interleaver {
public:
  Interleaver(const std::vector<Written> &path, const ChartOptions &options)
      : path(path), options(options) {}

  LongestRuns run() && {
    extend({EventOrder(options.processes)});
    return std::move(runs);
  }

private:
  struct State {
    EventOrder byProcess;
    std::set<size_t> done;
    std::map<std::tuple<unsigned, unsigned, unsigned>, std::deque<size_t>> queues;
  };

  bool isNext(const State &state, size_t index) const {
    for (size_t other = 0; other < index; ++other)
      if (!state.done.contains(other) && path[other].event.process == path[index].event.process &&
          isOrderedBefore(path, other, index))
        return false;
    return !state.done.contains(index);
  }

  bool canTake(size_t receive, size_t send) const {
    bool isTooLate =
        isOrderedBefore(path, receive, send) && path[receive].stretch != path[send].stretch;
    return path[send].event.name == path[receive].event.name &&
           path[send].arrow == path[receive].arrow && !isTooLate;
  }

  void extend(const State &state) {
    if (!seen.insert(state.byProcess).second)
      return;
    bool goesOn = false;
    for (size_t index = 0; index < path.size(); ++index) {
      if (!isNext(state, index))
        continue;
      State next = state;
      ChartEvent event = path[index].event;
      std::deque<size_t> &queue = next.queues[options.channelOf(event)];
      if (event.kind == Event::Kind::Receive) {
        if (queue.empty() || !canTake(index, queue.front()))
          continue;
        queue.pop_front();
      } else if (event.kind == Event::Kind::Send) {
        queue.push_back(index);
      }
      next.byProcess[event.process].push_back(index);
      next.done.insert(index);
      extend(next);
      goesOn = true;
    }
    if (!goesOn)
      (state.done.size() == path.size() ? runs.through : runs.stuck).push_back(state.byProcess);
  }

  const std::vector<Written> &path;
  const ChartOptions &options;
  std::set<EventOrder> seen;
  LongestRuns runs;
};

bool receivesAllThatItSends(const std::vector<Written> &path) {
  auto count = [&](Event::Kind kind) {
    return llvm::count_if(path, [&](const Written &written) { return written.event.kind == kind; });
  };
  return count(Event::Kind::Send) == count(Event::Kind::Receive);
}

Scenario scenarioIn(const EventOrder &order, const std::vector<Written> &path) {
  Scenario scenario(order.size());
  for (size_t process = 0; process < order.size(); ++process)
    for (size_t index : order[process])
      scenario[process].push_back(path[index].event);
  return scenario;
}

/// Walks every path. Each function appends its part to `path`, calls `then`, and takes it off
/// again.
class Walker {
public:
  using Then = llvm::function_ref<void()>;

  explicit Walker(size_t maxEvents) : maxEvents(maxEvents) {}

  Language run(const Chart &chart, llvm::function_ref<void(const ChartPath &)> visit) {
    walk(chart, [&] { visit({path, choices}); });
    return language;
  }

private:
  void walk(const Chart &chart, Then then) {
    constexpr unsigned mostLabels = 20'000;
    language.isExhausted |= labels > mostLabels;
    if (language.isExhausted)
      return;
    switch (chart.kind) {
    case Kind::Event:
      return append(chart.event, 0, then);
    case Kind::Arrow:
      return appendArrow(chart.event, then);
    case Kind::Sequence:
      return walkAll(chart.parts, then);
    case Kind::Loop:
      return walkLoop(chart, then);
    case Kind::Par:
      return walkBranches(chart.parts, ++labels, then);
    case Kind::Graph:
      return walkEdges(chart, chart.parts.size(), {}, then);
    default:
      return choose(chart, [&] {
        for (const Chart &part : chart.parts)
          walkApart(part, then);
        if (chart.kind == Kind::Opt)
          walkApart({}, then);
      });
    }
  }

  void choose(const Chart &statement, Then walkWays) {
    choices.push_back({&statement, path.size(), branches});
    walkWays();
    choices.pop_back();
  }

  void append(ChartEvent event, unsigned arrow, Then then) {
    if (path.size() == maxEvents) {
      language.isWhole = false;
      return;
    }
    path.push_back({event, stretch, arrow, branches});
    then();
    path.pop_back();
  }

  void appendArrow(ChartEvent send, Then then) {
    unsigned arrow = ++labels;
    append(send, arrow, [&] {
      append({Event::Kind::Receive, send.peer, send.process, send.name}, arrow, then);
    });
  }

  void walkAll(llvm::ArrayRef<Chart> parts, Then then) {
    if (parts.empty())
      then();
    else
      walk(parts.front(), [&] { walkAll(parts.drop_front(), then); });
  }

  /// With a boundary on each side.
  void walkApart(const Chart &chart, Then then) {
    llvm::SaveAndRestore inside(stretch, ++labels);
    walk(chart, [&] {
      llvm::SaveAndRestore after(stretch, ++labels);
      then();
    });
  }

  void walkLoop(const Chart &loop, Then then) {
    choose(loop, [&] {
      walkApart({}, then);
      size_t before = path.size();
      walkApart(loop.parts.front(), [&] {
        if (path.size() > before)
          walkLoop(loop, then);
      });
    });
  }

  void walkBranches(llvm::ArrayRef<Chart> parts, unsigned par, Then then) {
    llvm::SaveAndRestore outside(branches);
    if (parts.empty()) {
      branches.erase(par);
      then();
      return;
    }
    branches[par] = parts.size();
    walkApart(parts.front(), [&] { walkBranches(parts.drop_front(), par, then); });
  }

  /// `idle` has the nodes passed since the last event, which there is no point in passing again.
  void walkEdges(const Chart &graph, unsigned node, const std::set<unsigned> &idle, Then then) {
    for (unsigned next : graph.edges[node]) {
      if (next == graph.parts.size()) {
        then();
        continue;
      }
      size_t before = path.size();
      walkApart(graph.parts[next], [&] {
        std::set<unsigned> nowIdle = path.size() > before ? std::set<unsigned>() : idle;
        if (nowIdle.insert(next).second)
          walkEdges(graph, next, nowIdle, then);
      });
    }
  }

  size_t maxEvents;
  std::vector<Written> path;
  std::vector<ChoiceMade> choices;
  Branches branches;
  unsigned stretch = 0;
  unsigned labels = 0;
  Language language;
};

} // namespace

Language forEachPath(const Chart &chart, size_t maxEvents,
                     llvm::function_ref<void(const ChartPath &)> visit) {
  return Walker(maxEvents).run(chart, visit);
}

LongestRuns longestRunsOf(const std::vector<Written> &path, const ChartOptions &options) {
  return Interleaver(path, options).run();
}

Language scenariosOf(const Chart &chart, const ChartOptions &options, size_t maxEvents,
                     InterleavingObserver observer) {
  std::set<Scenario> scenarios;
  bool isSafe = true;
  Language language = forEachPath(chart, maxEvents, [&](const ChartPath &path) {
    std::vector<EventOrder> orders;
    if (receivesAllThatItSends(path.events))
      orders = longestRunsOf(path.events, options).through;
    isSafe &= !orders.empty();
    for (const EventOrder &order : orders) {
      scenarios.insert(scenarioIn(order, path.events));
      if (observer)
        observer({path.events, path.choices, order});
    }
  });
  language.scenarios = std::move(scenarios);
  language.isSafe = isSafe;
  return language;
}

} // namespace parley::test
