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

Chart randomLocalChoice(Random &random, const ChartOptions &options, unsigned nodeCount) {
  Chart graph = {Chart::Kind::Graph};
  std::vector<unsigned> leaders = {0};
  for (unsigned node = 0; node < nodeCount; ++node) {
    Chart &body = graph.parts.emplace_back();
    std::vector<unsigned> reached = {leaders[node]};
    for (unsigned left = random.between(1, options.length); left > 0; --left) {
      body.parts.push_back(stepOf(reached[random.below(reached.size())], random, options));
      if (body.parts.back().kind == Chart::Kind::Arrow)
        reached.push_back(body.parts.back().event.peer);
    }
    leaders.push_back(reached[random.below(reached.size())]);
  }
  for (unsigned node = 0; node < nodeCount; ++node) {
    std::set<unsigned> &successors = graph.edges.emplace_back();
    successors.insert(node + 1);
    for (unsigned tries = options.processes; tries > 0; --tries)
      if (unsigned other = random.below(nodeCount + 1); leaders[other] == leaders[node + 1])
        successors.insert(other);
  }
  graph.edges.push_back({0});
  return graph;
}

} // namespace parley::test
