// A process moves first on a path if its opening there is spontaneous. That fact flows backwards
// until another event of the process stops it, for 64 processes at a time.

#include "passes/graph/choices/LocalChoice.h"

#include "ir/graph/Structure.h"
#include "passes/graph/choices/Interleavings.h"
#include "passes/graph/choices/Obstacles.h"
#include "passes/graph/choices/Onward.h"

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

  bool isLocal(uint32_t choice) const { return movers[choice].size() < 2; }
  /// For a choice that is not local: two processes that move first, and then all others that may.
  auto suspectsAt(uint32_t choice) const {
    llvm::ArrayRef<ProcessId> all = candidates;
    return llvm::concat<const ProcessId>(
        movers[choice], llvm::make_range(llvm::upper_bound(all, movers[choice].back()), all.end()));
  }

private:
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
  /// The processes that can move first after any choice at all, in order.
  std::vector<ProcessId> candidates;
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
    if (found.empty() && isInDoubt)
      throw Undecided("who moves first depends on nodes that cannot reach 'end', with a stuck "
                      "process, a tangled loop or channels that vary without a pattern");
    return found;
  }

private:
  /// For a choice that is not local by the onward paths.
  std::optional<NonLocalChoice> confirm(uint32_t index) {
    const Occurrence *earlier = nullptr;
    size_t possible = 0;
    for (ProcessId process : movers.suspectsAt(index)) {
      FirstEvent first = findFirstEvent(index, process);
      if (first.occurrence && earlier)
        return NonLocalChoice{paths.choices[index], {*earlier, *first.occurrence}};
      if (first.occurrence)
        earlier = first.occurrence;
      possible += first.occurrence || first.isInDoubt;
    }
    isInDoubt |= possible > 1;
    return std::nullopt;
  }

  FirstEvent findFirstEvent(uint32_t index, ProcessId process) {
    std::optional<FirstMove> move = paths.findFirstMove(index, process);
    if (!move)
      return {};
    if (!obstacles.mayHoldBack(*move, index))
      return {move->occurrence};
    if (!interleaved)
      interleaved.emplace(liveness, pars, vocabulary, budget);
    return interleaved->findFirstEvent(paths.choices[index], process);
  }

  const Liveness &liveness;
  const Vocabulary &vocabulary;
  Budget &budget;
  Pars pars;
  OnwardPaths paths;
  FirstMovers movers;
  Obstacles obstacles;
  std::optional<InterleavedMovers> interleaved;
  /// Whether some choice is local only as far as dead ends could be followed.
  bool isInDoubt = false;
};

} // namespace

std::vector<NonLocalChoice> findNonLocalChoices(const Liveness &liveness,
                                                const Vocabulary &vocabulary, Budget &budget,
                                                size_t limit) {
  return ChoiceJudge(liveness, vocabulary, budget).run(limit);
}

bool areChoicesSurelyLocal(const Liveness &liveness, const Vocabulary &vocabulary,
                           Budget &budget) try {
  return findNonLocalChoices(liveness, vocabulary, budget, 1).empty();
} catch (const Undecided &) {
  budget.check();
  return false;
}

} // namespace parley
