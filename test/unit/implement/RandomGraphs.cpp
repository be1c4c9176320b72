#include "RandomGraphs.h"

namespace parley::test {
namespace {

Chart stepOf(unsigned process, Random &random, const ChartOptions &options) {
  unsigned name = random.below(options.names);
  if (random.percent(10))
    return {Chart::Kind::Event, {Event::Kind::Action, process, 0, name}};
  unsigned peer = (process + random.between(1, options.processes - 1)) % options.processes;
  return {Chart::Kind::Arrow, {Event::Kind::Send, process, peer, name}};
}

/// Each sends before it receives.
void addCrossing(unsigned one, unsigned other, Chart &body) {
  for (Event::Kind kind : {Event::Kind::Send, Event::Kind::Receive}) {
    body.parts.push_back({Chart::Kind::Event, {kind, one, other}});
    body.parts.push_back({Chart::Kind::Event, {kind, other, one}});
  }
}

} // namespace

Chart randomTangle(Random &random, const ChartOptions &options, unsigned nodeCount) {
  Chart graph = {Chart::Kind::Graph};
  for (unsigned node = 0; node < nodeCount; ++node) {
    Chart &body = graph.parts.emplace_back();
    for (unsigned left = random.between(1, 2); left > 0; --left)
      body.parts.push_back(stepOf(random.below(options.processes), random, options));
    graph.edges.push_back({node + 1, random.below(nodeCount + 1)});
  }
  graph.edges.push_back({0, random.below(nodeCount)});
  return graph;
}

Chart withMessageInTransit(Chart tangle) {
  const Chart send = {Chart::Kind::Event, {Event::Kind::Send, 0, 1}};
  const Chart receive = {Chart::Kind::Event, {Event::Kind::Receive, 1, 0}};
  for (Chart &node : tangle.parts)
    for (Chart &step : node.parts)
      if (step.kind == Chart::Kind::Arrow && step.event.process == 0 && step.event.peer == 1)
        step = {Chart::Kind::Sequence, {}, {receive, send}};
  // The old `end` and the old `start` become nodes.
  unsigned oldEnd = tangle.parts.size();
  tangle.parts.insert(tangle.parts.end(), {receive, send});
  tangle.edges.insert(tangle.edges.begin() + oldEnd, std::set{oldEnd + 2});
  tangle.edges.push_back({oldEnd + 1});
  return tangle;
}

Chart randomLocalChoice(Random &random, const ChartOptions &options, unsigned nodeCount) {
  Chart graph = {Chart::Kind::Graph};
  std::vector<unsigned> leaders = {0};
  for (unsigned node = 0; node < nodeCount; ++node) {
    Chart &body = graph.parts.emplace_back();
    std::vector<unsigned> reached = {leaders[node]};
    for (unsigned left = random.percent(10) ? 0 : random.between(1, options.length); left > 0;
         --left) {
      body.parts.push_back(stepOf(random.pick(reached), random, options));
      if (body.parts.back().kind == Chart::Kind::Arrow)
        reached.push_back(body.parts.back().event.peer);
    }
    if (reached.back() != reached.front() && random.percent(15))
      addCrossing(reached.front(), reached.back(), body);
    leaders.push_back(random.pick(reached));
  }
  for (unsigned node = 0; node < nodeCount; ++node) {
    std::set<unsigned> &successors = graph.edges.emplace_back();
    successors.insert(node + 1);
    for (unsigned tries = options.processes; tries > 0; --tries)
      if (unsigned other = random.below(nodeCount + 1); leaders[other] == leaders[node + 1])
        successors.insert(other);
  }

  // The old `end` becomes an empty node, and the old `start` one in which anyone may begin.
  graph.parts.resize(nodeCount + 2);
  for (unsigned left = random.below(3); left > 0; --left)
    graph.parts.back().parts.push_back(stepOf(random.below(options.processes), random, options));
  graph.edges.insert(graph.edges.end(), {{nodeCount + 2}, {0}, {nodeCount + 1}});
  return graph;
}

} // namespace parley::test
