// A process moves first on a path if its opening there is spontaneous. That fact flows backwards
// until another event of the process stops it, for 64 processes at a time.

#include "passes/graph/choices/LocalChoice.h"

#include "ir/graph/Structure.h"
#include "passes/graph/choices/Interleavings.h"
#include "passes/graph/choices/Obstacles.h"
#include "passes/graph/choices/Onward.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/bit.h"

#include <deque>
#include <set>

namespace parley {
namespace {

class FirstMovers {
public:
  FirstMovers(const OnwardPaths &paths, Budget &budget)
      : paths(paths), budget(budget), backward(paths.edges.reversed()), facts(paths.edges.size()),
        movers(paths.choices.size()) {
    for (ProcessId process : paths.openings.ids())
      if (llvm::any_of(paths.openings[process], [](Opening first) { return first.isSpontaneous; }))
        candidates.push_back(process);
    for (size_t first = 0; first < candidates.size(); first += 64)
      propagate(llvm::ArrayRef(candidates).slice(first).take_front(64));
  }

  /// The processes that can move first after any choice at all.
  std::vector<ProcessId> candidates;

  bool isLocal(uint32_t choice) const { return movers[choice].size() < 2; }
  /// For a choice that is not local.
  std::array<const Occurrence *, 2> firstEvents(uint32_t choice) const {
    return {firstEvent(choice, movers[choice][0]), firstEvent(choice, movers[choice][1])};
  }

private:
  const Occurrence *firstEvent(uint32_t choice, ProcessId process) const {
    llvm::DenseMap<uint32_t, Opening> openingAt;
    for (Opening opening : paths.openings[process])
      openingAt[opening.vertex] = opening;
    llvm::SetVector<uint32_t> reached;
    reached.insert(choice);
    for (size_t index = 0;; ++index) {
      auto opening = openingAt.find(reached[index]);
      if (opening == openingAt.end())
        reached.insert_range(paths.edges.successors(reached[index]));
      else if (opening->second.isSpontaneous)
        return opening->second.occurrence;
    }
  }

  struct Facts {
    /// One bit for each process of the batch.
    uint64_t movesFirst = 0;
    uint64_t occurs = 0;
    bool isQueued = false;
  };

  Facts &touch(uint32_t vertex) {
    if (!facts[vertex].movesFirst && !facts[vertex].occurs)
      touched.push_back(vertex);
    return facts[vertex];
  }

  void learn(uint32_t vertex, uint64_t processes) {
    if (!(processes & ~facts[vertex].movesFirst))
      return;
    touch(vertex).movesFirst |= processes;
    if (!std::exchange(facts[vertex].isQueued, true))
      queue.push_back(vertex);
  }

  void propagate(llvm::ArrayRef<ProcessId> batch) {
    for (auto [bit, process] : llvm::enumerate(batch)) {
      for (Opening opening : paths.openings[process]) {
        touch(opening.vertex).occurs |= uint64_t(1) << bit;
        learn(opening.vertex, uint64_t(opening.isSpontaneous) << bit);
      }
    }
    for (; !queue.empty(); queue.pop_front()) {
      budget.check();
      uint32_t vertex = queue.front();
      facts[vertex].isQueued = false;
      for (uint32_t before : backward.successors(vertex))
        learn(before, facts[vertex].movesFirst & ~facts[before].occurs);
    }
    for (uint32_t vertex : std::exchange(touched, {})) {
      uint64_t bits = std::exchange(facts[vertex], {}).movesFirst;
      for (; bits && vertex < movers.size() && movers[vertex].size() < 2; bits &= bits - 1)
        movers[vertex].push_back(batch[llvm::countr_zero(bits)]);
    }
  }

  const OnwardPaths &paths;
  Budget &budget;
  Digraph backward;
  std::vector<Facts> facts;
  std::vector<uint32_t> touched;
  std::deque<uint32_t> queue;
  std::vector<llvm::SmallVector<ProcessId, 2>> movers;
};

class ChoiceJudge {
public:
  ChoiceJudge(const Liveness &liveness, const Vocabulary &vocabulary, Budget &budget)
      : liveness(liveness), vocabulary(vocabulary), budget(budget),
        pars(liveness.graph, vocabulary),
        paths(findOnwardPaths(liveness, pars, vocabulary, budget)), movers(paths, budget),
        obstacles(paths, liveness.graph, pars, vocabulary) {}

  std::vector<NonLocalChoice> run(size_t limit) {
    const Graph &graph = liveness.graph;
    std::vector<NonLocalChoice> found;
    std::set<std::pair<Loc, std::vector<Loc>>> places;
    for (auto [index, node] : llvm::enumerate(paths.choices)) {
      if (movers.isLocal(index) || found.size() == limit)
        continue;
      std::pair place(graph.nodes[node].loc, chainOf(graph.nodes[node].reference, graph));
      if (places.contains(place))
        continue;
      if (std::optional<NonLocalChoice> choice = confirm(index)) {
        found.push_back(*choice);
        places.insert(place);
      }
    }
    if (found.empty() && interleaved && interleaved->isCutShort())
      throw Undecided("the channels vary without a pattern in nodes that cannot reach 'end'");
    return found;
  }

private:
  /// For a choice that is not local by the onward paths.
  std::optional<NonLocalChoice> confirm(uint32_t index) {
    NodeId node = paths.choices[index];
    auto [first, second] = movers.firstEvents(index);
    if (!obstacles.mayHoldBack(first, index) && !obstacles.mayHoldBack(second, index))
      return NonLocalChoice{node, {*first, *second}};

    if (!interleaved)
      interleaved.emplace(liveness, pars, vocabulary, budget);
    const Occurrence *earlier = nullptr;
    for (ProcessId process : movers.candidates) {
      const Occurrence *event = interleaved->findFirstEvent(node, process);
      if (event && earlier)
        return NonLocalChoice{node, {*earlier, *event}};
      if (event)
        earlier = event;
    }
    return std::nullopt;
  }

  const Liveness &liveness;
  const Vocabulary &vocabulary;
  Budget &budget;
  Pars pars;
  OnwardPaths paths;
  FirstMovers movers;
  Obstacles obstacles;
  std::optional<InterleavedMovers> interleaved;
};

} // namespace

std::vector<NonLocalChoice> findNonLocalChoices(const Liveness &liveness,
                                                const Vocabulary &vocabulary, Budget &budget,
                                                size_t limit) {
  return ChoiceJudge(liveness, vocabulary, budget).run(limit);
}

} // namespace parley
