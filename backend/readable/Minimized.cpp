// No one way of making a graph smaller always gives the shortest text, so a few are tried: the
// graph as it is, and its minimal automaton with sends held back for longer or shorter.

#include "backend/readable/Outline.h"

#include "backend/automata/Minimize.h"
#include "backend/readable/outline/GraphFlow.h"
#include "backend/readable/outline/Parts.h"
#include "backend/readable/words/Arrows.h"
#include "backend/readable/words/Shrink.h"
#include "passes/graph/Trace.h"

namespace parley::outline {
namespace {

/// Deeper blocks than these are harder to read than a graph.
constexpr size_t readableDepth = 8;

size_t movesIn(const Nfa &nfa) {
  size_t count = 0;
  for (const Nfa::StateData &state : nfa.states)
    count += state.moves.size();
  return count;
}

/// What an automaton may grow to on the way.
size_t roomFor(const Nfa &nfa) { return 4 * nfa.size() + 2000; }

/// How much there is to read: about a line for each statement, node and edge.
size_t lengthOf(const Block &block) {
  size_t length = 0;
  for (const Statement &statement : block) {
    length += 1;
    for (const Block &inner : statement.blocks)
      length += lengthOf(inner);
    for (const Part &part : statement.parts)
      length += 1 + part.successors.size() + lengthOf(part.body);
  }
  return length;
}

class Minimizer {
public:
  Minimizer(const Graph &graph, const Vocabulary &vocabulary, Budget &budget, size_t treeLimit)
      : graph(graph), vocabulary(vocabulary), budget(budget), treeLimit(treeLimit),
        namer(graph, vocabulary), atoms(vocabulary) {}

  Block run() && {
    // A `par` is shorter than its interleavings.
    if (!graph.hasPar())
      tryAutomata();
    Pieces pieces(/*tidies=*/true);
    auto finishFlow = [&](Flow &flow) { return structure(flow, pieces); };
    GraphFlow reader(graph, vocabulary, GraphFlow::Keep::Paths, pieces, budget, finishFlow);
    consider(pieces.toBlock(reader.read()));
    return std::move(*best);
  }

private:
  void tryAutomata() {
    Nfa schedules = compact(encodeTrace(Liveness(graph), vocabulary, budget).automaton, budget);
    if (isEmptyWhenTrimmed(schedules))
      return;
    for (size_t patience : {24, 4, 1}) {
      std::optional<Nfa> joined =
          joinArrows(schedules, atoms, patience, roomFor(schedules), budget);
      if (!joined)
        continue;
      std::optional<Nfa> minimal = minimizeWithin(roomFor(*joined), *joined, budget);
      Nfa small = minimal ? withoutReorderings(std::move(*minimal)) : reduce(*joined, budget);
      tryAutomaton(shareMoves(small, budget));
      if (!hasHalves(small))
        return;
    }
  }

  bool hasHalves(const Nfa &nfa) const {
    auto isHalf = [&](const Move &move) {
      return !atoms.isArrow(move.letter) && vocabulary.events[EventId(move.letter)].isSend();
    };
    return llvm::any_of(nfa.states, [&](auto &state) { return llvm::any_of(state.moves, isHalf); });
  }

  Nfa withoutReorderings(Nfa dfa) const {
    auto areIndependent = [&](Letter one, Letter other) {
      return atoms.areIndependent(one, other);
    };
    std::optional<Nfa> fewer = dropReorderings(dfa, areIndependent, roomFor(dfa), budget);
    if (fewer)
      fewer = minimize(*fewer, budget);
    return fewer && movesIn(*fewer) < movesIn(dfa) ? std::move(*fewer) : std::move(dfa);
  }

  void tryAutomaton(const Nfa &nfa) {
    Pieces pieces(/*tidies=*/true);
    Flow flow(pieces, budget);
    std::vector<Flow::Junction> junctions;
    junctions.reserve(nfa.size());
    for (const Nfa::StateData &state : nfa.states)
      junctions.push_back(flow.addJunction({state.moves.empty() ? Loc() : state.moves[0].loc}));
    flow.addEdge(Flow::start, junctions[Nfa::initial]);
    for (auto [source, state] : llvm::zip(junctions, nfa.states)) {
      for (const Move &move : state.moves)
        flow.addEdge(source, junctions[move.target],
                     move.letter == epsilon ? Stretch() : pieces.make(atoms.statementOf(move)));
      if (state.accepting)
        flow.addEdge(source, Flow::end);
    }
    consider(pieces.toBlock(structure(flow, pieces)));
  }

  Stretch structure(Flow &flow, Pieces &pieces) const {
    flow.fold(readableDepth);
    if (std::optional<Stretch> tree = flow.tree())
      return std::move(*tree);
    Flow unfolded = flow;
    Stretch parts = finish(flow, pieces, namer);
    size_t limit = std::max(treeLimit, lengthOf(pieces.toBlock(parts)));
    unfolded.unfold(treeLimit > 0 ? depthLimit / 2 : readableDepth, 2 * limit);
    std::optional<Stretch> tree = unfolded.tree();
    return tree && tree->size <= limit ? std::move(*tree) : parts;
  }

  void consider(Block block) {
    auto rank = [&](const Block &candidate) {
      return std::pair(treeLimit > 0 && !isTree(candidate), lengthOf(candidate));
    };
    if (!best || rank(block) < rank(*best))
      best = std::move(block);
  }

  const Graph &graph;
  const Vocabulary &vocabulary;
  Budget &budget;
  size_t treeLimit;
  Namer namer;
  Atoms atoms;
  std::optional<Block> best;
};

} // namespace

Block minimized(const Graph &graph, const Vocabulary &vocabulary, Budget &budget,
                size_t treeLimit) {
  return Minimizer(graph, vocabulary, budget, std::min<size_t>(treeLimit, UINT32_MAX)).run();
}

} // namespace parley::outline
