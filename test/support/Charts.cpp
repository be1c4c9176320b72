// Makes random charts, and prints them.

#include "test/support/Charts.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

#include <deque>
#include <map>

namespace parley::test {
namespace {

using Kind = Chart::Kind;

std::string numbered(const char *prefix, unsigned number) {
  return prefix + std::to_string(number);
}

ChartEvent receiveOf(ChartEvent send) {
  return {Event::Kind::Receive, send.peer, send.process, send.name};
}

std::string blockText(const Chart &chart);

std::string statementText(const Chart &chart) {
  auto blocks = [&](const char *keyword, const char *separator) {
    return keyword + llvm::join(llvm::map_range(chart.parts, blockText), separator);
  };
  switch (chart.kind) {
  case Kind::Event:
    return chart.event.text() + ";";
  case Kind::Arrow:
    return numbered("P", chart.event.process) + numbered(" -> P", chart.event.peer) +
           numbered(" : m", chart.event.name) + ";";
  case Kind::Choice:
    return blocks("choice ", " or ");
  case Kind::Opt:
    return blocks("opt ", "");
  case Kind::Loop:
    return blocks("loop ", "");
  case Kind::Par:
    return blocks("par ", " and ");
  default:
    return llvm::join(llvm::map_range(chart.parts, statementText), " ");
  }
}

std::string blockText(const Chart &chart) { return "{ " + statementText(chart) + " }"; }

/// Keeps track of the messages in transit, so that what it writes is safe.
class Generator {
public:
  Generator(Random &random, const ChartOptions &options) : random(random), options(options) {}

  /// A block that leaves the messages in transit as it found them.
  Chart balanced(unsigned depth, bool mayLoop) {
    Transit before = transit;
    Chart block = statements(depth, mayLoop);
    restore(before, block);
    return block;
  }

  Chart graph(unsigned nodeCount) {
    Chart result = {Kind::Graph};
    result.parts.push_back(statements(0, false));
    for (unsigned node = 0; node < nodeCount; ++node)
      result.parts.push_back(balanced(options.depth, true));
    restore({}, result.parts.emplace_back());

    result.edges.resize(nodeCount + 3);
    for (unsigned node = 0; node <= nodeCount; ++node) {
      if (random.percent(75))
        result.edges[node].insert(node + 1);
      for (unsigned extra = random.below(3); extra > 0; --extra)
        result.edges[node].insert(random.between(1, nodeCount + 1));
    }
    result.edges[nodeCount + 1] = {nodeCount + 2};
    result.edges.back() = {0};
    return result;
  }

private:
  using Transit = std::map<std::tuple<unsigned, unsigned, unsigned>, std::deque<ChartEvent>>;

  ChartEvent randomSend() {
    unsigned sender = random.below(processCount);
    unsigned receiver = (sender + random.between(1, processCount - 1)) % processCount;
    return {Event::Kind::Send, firstProcess + sender, firstProcess + receiver,
            random.below(options.names)};
  }

  void send(ChartEvent event, Chart &block) {
    transit[options.channelOf(event)].push_back(event);
    block.parts.push_back({Kind::Event, event});
  }

  void receive(std::deque<ChartEvent> &queue, Chart &block) {
    block.parts.push_back({Kind::Event, receiveOf(queue.front())});
    queue.pop_front();
  }

  void restore(Transit wanted, Chart &block) {
    for (auto &[channel, queue] : transit) {
      if (queue == wanted[channel])
        continue;
      size_t stale = queue.size();
      bool sendsFirst = random.percent(50);
      for (; !sendsFirst && stale > 0; --stale)
        receive(queue, block);
      for (ChartEvent event : wanted[channel])
        send(event, block);
      for (; stale > 0; --stale)
        receive(queue, block);
    }
  }

  Chart statements(unsigned depth, bool mayLoop) {
    Chart block;
    for (unsigned left = random.between(depth > 0, options.length); left > 0; --left) {
      if (depth == 0 || !addConstruct(block, depth - 1, mayLoop))
        addEvents(block);
    }
    // Text order binds only the events of one process, so this changes nothing in a plain block.
    auto isHalf = [](const Chart &part) { return part.kind == Kind::Event; };
    if (llvm::all_of(block.parts, isHalf) && random.percent(30))
      llvm::stable_sort(block.parts, [](const Chart &one, const Chart &another) {
        return one.event.process < another.event.process;
      });
    return block;
  }

  bool addConstruct(Chart &block, unsigned depth, bool mayLoop) {
    Chart construct;
    unsigned branches = 1;
    if (mayLoop && random.percent(options.loops)) {
      construct.kind = Kind::Loop;
    } else if (random.percent(options.pars)) {
      construct.kind = Kind::Par;
      branches = 2 + random.percent(20);
    } else if (random.percent(30)) {
      construct.kind = random.percent(30) ? Kind::Opt : Kind::Choice;
      branches += construct.kind == Kind::Choice;
    } else {
      return false;
    }
    if (construct.kind == Kind::Par && options.tangles > 0 && random.percent(options.tangles))
      construct.parts = mayLoop && processCount == 4 ? apart(depth) : dealt(branches, depth);
    else
      for (; branches > 0; --branches)
        construct.parts.push_back(construct.kind == Kind::Par ? statements(depth, false)
                                                              : balanced(depth, mayLoop));
    // One order of the branches is safe, and it need not be that of the text.
    if (construct.kind == Kind::Par && random.percent(50))
      std::swap(construct.parts.front(), construct.parts.back());
    block.parts.push_back(construct);
    return true;
  }

  std::vector<Chart> dealt(unsigned count, unsigned depth) {
    std::vector<Chart> branches(count);
    Chart block = statements(depth, false);
    llvm::append_range(block.parts, balanced(0, false).parts);
    for (const Chart &part : block.parts)
      branches[random.below(count)].parts.push_back(part);
    return branches;
  }

  /// Two branches of two processes each, and a message from one to the other.
  std::vector<Chart> apart(unsigned depth) {
    std::vector<Chart> branches;
    for (unsigned first : {0, 2}) {
      llvm::SaveAndRestore from(firstProcess, first);
      llvm::SaveAndRestore few(processCount, 2U);
      branches.push_back(statements(depth, true));
    }
    ChartEvent link = {Event::Kind::Send, random.below(2), random.between(2, 3), 0};
    if (!transit[options.channelOf(link)].empty())
      return branches;
    for (auto [branch, half] : llvm::zip(branches, std::array{link, receiveOf(link)}))
      branch.parts.insert(branch.parts.begin() + random.below(branch.parts.size() + 1),
                          {Kind::Event, half});
    return branches;
  }

  void addEvents(Chart &block) {
    ChartEvent event = randomSend();
    std::deque<ChartEvent> &queue = transit[options.channelOf(event)];
    if (random.percent(options.slips))
      block.parts.push_back({Kind::Event, random.percent(50) ? event : receiveOf(event)});
    else if (random.percent(10))
      block.parts.push_back({Kind::Event, {Event::Kind::Action, event.process, 0, event.name}});
    else if (!queue.empty() && random.percent(60))
      receive(queue, block);
    else if (!queue.empty() || random.percent(options.halves))
      send(event, block);
    else
      block.parts.push_back({Kind::Arrow, event});
  }

  Random &random;
  const ChartOptions &options;
  Transit transit;
  /// The processes that new statements may use.
  unsigned firstProcess = 0;
  unsigned processCount = options.processes;
};

} // namespace

unsigned numberIn(llvm::StringRef name) { return std::stoi(name.drop_front().str()); }

std::string ChartEvent::text() const {
  std::string subject = numbered("P", process);
  if (kind == Event::Kind::Action)
    return subject + numbered(" does a", name);
  if (kind == Event::Kind::Send)
    return subject + numbered(" sends m", name) + numbered(" to P", peer);
  return subject + numbered(" receives m", name) + numbered(" from P", peer);
}

std::string Chart::text(const std::string &name) const {
  if (kind != Kind::Graph)
    return "chart " + name + " " + blockText(*this) + "\n";
  std::string result = "graph " + name + " {\n";
  for (auto [index, part] : llvm::enumerate(parts))
    result += numbered("  node n", index) + " " + blockText(part) + "\n";
  for (auto [index, targets] : llvm::enumerate(edges))
    for (unsigned target : targets)
      result += (index == parts.size() ? "  start" : numbered("  n", index)) +
                (target == parts.size() ? " -> end" : numbered(" -> n", target)) + ";\n";
  return result + "}\n";
}

std::string ChartOptions::declarations() const {
  std::string text = perMessage ? "channels per_message;\n" : "";
  for (unsigned process = 0; process < processes; ++process)
    text += numbered("process P", process) + "; ";
  for (unsigned name = 0; name < names; ++name)
    text += numbered("message m", name) + numbered("; action a", name) + "; ";
  return text + "\n";
}

std::tuple<unsigned, unsigned, unsigned> ChartOptions::channelOf(ChartEvent event) const {
  if (event.kind == Event::Kind::Receive)
    std::swap(event.process, event.peer);
  return {event.process, event.peer, perMessage ? event.name : 0};
}

Chart randomChart(Random &random, const ChartOptions &options) {
  return Generator(random, options).balanced(options.depth, true);
}

Chart randomGraph(Random &random, const ChartOptions &options, unsigned nodeCount) {
  return Generator(random, options).graph(nodeCount);
}

ChartOptions tangledOptions(Random &random) {
  return {.processes = random.percent(50) ? 2 : random.between(3, 4),
          .names = random.between(1, 2),
          .length = 2,
          .depth = random.between(1, 2),
          .halves = random.between(40, 100),
          .loops = random.between(0, 40),
          .pars = 60,
          .perMessage = random.percent(40),
          .tangles = 80};
}

ChartEvent chartEventOf(EventId id, const Vocabulary &vocabulary) {
  const Event &event = vocabulary.events[id];
  return {event.kind, event.process.index, event.peer ? event.peer.index : 0,
          numberIn(vocabulary.spell(event.label))};
}

Scenario scenarioOf(const Witness &witness, const Vocabulary &vocabulary,
                    const ChartOptions &options) {
  Scenario scenario(options.processes);
  for (const Step &step : witness.steps) {
    ChartEvent event = chartEventOf(step.event, vocabulary);
    scenario[event.process].push_back(event);
  }
  return scenario;
}

} // namespace parley::test
