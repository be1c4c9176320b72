#include "backend/products/bounds/Crossing.h"

#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/Witnesses.h"
#include "backend/replay/Scenario.h"

#include <queue>

namespace parley::products {
namespace {

/// The events of a crossing, loops included, in the order of the word.
struct Unrolled {
  Witness word;
  std::vector<const Team *> teams;
  /// By index into the crossing's run.
  std::vector<uint32_t> stepOf;

  Unrolled(const Crossing &crossing, size_t rounds) {
    for (auto [index, stride] : llvm::enumerate(crossing.run)) {
      for (const Crossing::Marked &marked : crossing.links)
        if (!marked.loop.empty() && marked.loopAt == index)
          addRounds(marked, rounds);
      stepOf.push_back(teams.size());
      add(stride);
    }
  }

  void add(llvm::ArrayRef<Crossing::Stride> strides) {
    for (const Crossing::Stride &stride : strides) {
      if (!stride.event)
        continue;
      word.steps.push_back({stride.event, stride.loc});
      teams.push_back(&stride.team);
    }
  }

  void addRounds(const Crossing::Marked &marked, size_t rounds) {
    add(marked.loopLead);
    size_t first = teams.size();
    for (size_t round = 0; round < rounds; ++round)
      add(marked.loop);
    word.steps[first].remark = "repeats any number of times";
    add(marked.loopTail);
  }
};

/// The order of each view, and of the links' ends on each process.
std::vector<Digraph::Arc> orderOf(const Unrolled &unrolled, const Crossing &crossing,
                                  const Vocabulary &vocabulary) {
  std::vector<Digraph::Arc> arcs;
  Replay replayed = replay(unrolled.word, vocabulary);
  llvm::DenseMap<std::pair<View, ProcessId>, uint32_t> lastOnLane;
  for (auto [index, step] : llvm::enumerate(unrolled.word.steps)) {
    const Event &event = vocabulary.events[step.event];
    for (View view : *unrolled.teams[index])
      if (auto [last, isFirst] = lastOnLane.try_emplace({view, event.process}, index); !isFirst)
        arcs.emplace_back(std::exchange(last->second, index), index);
    if (std::optional<size_t> receive = replayed.partner[index]; receive && event.isSend())
      arcs.emplace_back(index, *receive);
  }
  for (auto [index, marked] : llvm::enumerate(crossing.links)) {
    const Crossing::Marked &next = crossing.links[(index + 1) % crossing.links.size()];
    if (marked.to != next.from)
      arcs.emplace_back(unrolled.stepOf[marked.to], unrolled.stepOf[next.from]);
  }
  return arcs;
}

/// Lower vertices go first where the arcs allow. The result is too short if there is a cycle.
std::vector<uint32_t> linearize(size_t count, llvm::ArrayRef<Digraph::Arc> arcs) {
  std::vector<uint32_t> waiting(count);
  for (Digraph::Arc arc : arcs)
    ++waiting[arc.second];
  std::priority_queue<uint32_t, std::vector<uint32_t>, std::greater<>> ready;
  for (uint32_t vertex = 0; vertex < count; ++vertex)
    if (waiting[vertex] == 0)
      ready.push(vertex);
  Digraph graph(count, arcs);
  std::vector<uint32_t> order;
  while (!ready.empty()) {
    order.push_back(ready.top());
    ready.pop();
    for (uint32_t later : graph.successors(order.back()))
      if (--waiting[later] == 0)
        ready.push(later);
  }
  return order;
}

} // namespace

std::set<Link> linksOf(const Lockstep &lockstep, const Vocabulary &vocabulary) {
  std::set<Link> links;
  for (const Beat &beat : lockstep.beats) {
    const Event &event = vocabulary.events[beat.id];
    if (!event.isSend())
      continue;
    links.insert({Link::Kind::Message, beat.team.front(), event.process, event.peer});
    links.insert({Link::Kind::Room, beat.team.front(), event.peer, event.process});
  }
  return links;
}

size_t Crossing::roundLength() const {
  return llvm::sum_of(llvm::map_range(links, [](const Marked &each) { return each.loop.size(); }));
}

Crossing::Strides stridesOf(llvm::ArrayRef<Move> path, const Lockstep &lockstep) {
  Crossing::Strides strides(path.size());
  for (auto [move, stride] : llvm::zip(path, strides))
    if (move.letter != epsilon)
      stride = {lockstep.beats[move.letter].id, move.loc, lockstep.beats[move.letter].team};
  return strides;
}

Witness weaveScenario(const Crossing &crossing, size_t rounds, const Weave &weave,
                      const Query &query) {
  const Vocabulary &vocabulary = query.vocabulary();
  Unrolled unrolled(crossing, rounds);
  size_t count = unrolled.teams.size();
  Witness woven;
  std::vector<Witness> byView(weave.views.size());
  for (uint32_t index : linearize(count, orderOf(unrolled, crossing, vocabulary))) {
    woven.steps.push_back(unrolled.word.steps[index]);
    for (View view : *unrolled.teams[index])
      byView[view].steps.push_back(woven.steps.back());
  }
  for (auto [graph, part] : llvm::zip(weave.views, byView))
    confirmReplay(isScenarioOf(traceOf(graph, query), part, vocabulary, query.budget));
  Witness best = scheduleOf(woven, vocabulary);
  confirmReplay(best.steps.size() == count && replay(best, vocabulary).complete);
  return best;
}

} // namespace parley::products
