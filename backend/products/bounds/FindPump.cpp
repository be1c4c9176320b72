// Without loads, the marks take finitely many values. Every load can be had exactly if some path
// to complete marks visits, for each room link, a component in which a send adds to its load.

#include "backend/products/bounds/Marker.h"
#include "backend/products/bounds/Searches.h"
#include "ir/support/Interner.h"

namespace parley::products {
namespace {

class PumpSearch {
public:
  PumpSearch(llvm::ArrayRef<Link> links, const Lockstep &lockstep, Budget &budget)
      : links(links), marker(links, std::nullopt, lockstep), lockstep(lockstep), budget(budget) {}

  std::optional<Crossing> run() {
    explore();
    arcs = toDigraph(marked);
    components = findComponents(arcs);
    findLoadingMoves();
    std::optional<Path> path = findLoadingPath();
    return path ? std::optional(crossingOf(*path)) : std::nullopt;
  }

private:
  struct LoadingMove {
    State source;
    Move move;
  };

  State stateFor(State inLockstep, const Marks &marks) {
    llvm::SmallVector<uint32_t, 32> words = {inLockstep};
    for (const LinkMarks &link : marks) {
      words.append({uint32_t(link.stage), link.channel.index, link.due});
      link.tooLate.encode(words);
    }
    auto [state, isNew] = states.intern(words);
    if (isNew && state != Nfa::initial)
      marked.addState(areDone(marks));
    return state;
  }

  Marks marksAt(State state) const {
    Marks marks;
    for (Interner::Words words = states[state].drop_front(); !words.empty();) {
      marks.push_back({LinkMarks::Stage(words[0]), ChannelId(words[1]), words[2]});
      words = words.drop_front(3);
      marks.back().tooLate = Knowledge::decode(words);
    }
    return marks;
  }

  void explore() {
    stateFor(Nfa::initial, marker.initial());
    for (State state = 0; state < marked.size(); ++state) {
      budget.addStates();
      if (marked.states[state].accepting)
        continue;
      Marks before = marksAt(state);
      for (const Move &move : lockstep.automaton.states[states[state].front()].moves)
        marker.step(before, move.letter, [&](const Marks &after) {
          marked.addMove(state, move.letter, stateFor(move.target, after), move.loc);
        });
    }
  }

  void findLoadingMoves() {
    for (State state = 0; state < marked.size(); ++state) {
      budget.check();
      uint32_t component = components.of[state];
      if (!components.cyclic[component])
        continue;
      Marks marks = marksAt(state);
      for (const Move &move : marked.states[state].moves)
        for (uint32_t link = 0; link < links.size(); ++link)
          if (components.of[move.target] == component && marker.addsLoad(marks, link, move.letter))
            loading.try_emplace({component, link}, LoadingMove{state, move});
    }
  }

  /// Pairs each state with the room links that have had no loop yet. The path's targets are states
  /// of `marked`.
  std::optional<Path> findLoadingPath() const {
    llvm::SmallVector<uint32_t> first = {Nfa::initial};
    for (auto [index, link] : llvm::enumerate(links))
      if (link.isRoom())
        first.push_back(index);
    Interner pairs;
    pairs.intern(first);
    Nfa product;
    for (State pair = 0; pair < product.size(); ++pair) {
      budget.check();
      const Nfa::StateData &state = marked.states[pairs[pair].front()];
      if (state.accepting && pairs[pair].size() == 1) {
        product.states[pair].accepting = true;
        break;
      }
      for (const Move &move : state.moves) {
        llvm::SmallVector<uint32_t> words = {move.target};
        for (uint32_t link : pairs[pair].drop_front())
          if (!loading.contains({components.of[move.target], link}))
            words.push_back(link);
        auto [target, isNew] = pairs.intern(words);
        if (isNew)
          product.addState();
        product.addMove(pair, move.letter, target, move.loc);
      }
    }
    std::optional<Path> path = shortestAccepted(product);
    if (path)
      for (Move &move : *path)
        move.target = pairs[move.target].front();
    return path;
  }

  Crossing::Strides stridesBetween(State source, State target) const {
    std::vector<uint32_t> vertices =
        shortestPath(arcs, source, [&](uint32_t vertex) { return vertex == target; }).value();
    Path path;
    for (auto [from, to] : llvm::zip(vertices, llvm::drop_begin(vertices)))
      path.push_back(*llvm::find_if(marked.states[from].moves,
                                    [&](const Move &move) { return move.target == to; }));
    return stridesOf(path, lockstep);
  }

  void addLoop(Crossing::Marked &link, uint32_t index, llvm::ArrayRef<Move> path) const {
    const Move *entry = llvm::find_if(path, [&](const Move &move) {
      return loading.contains({components.of[move.target], index});
    });
    auto [source, send] = loading.at({components.of[entry->target], index});
    const Move *visit = llvm::find_if(path, [&](Move move) { return move.target == source; });
    if (visit == path.end()) {
      visit = entry;
      link.loopLead = stridesBetween(entry->target, source);
      link.loopTail = stridesBetween(source, entry->target);
    }
    link.loopAt = visit - path.begin() + 1;
    link.loop = stridesOf(send, lockstep);
    llvm::append_range(link.loop, stridesBetween(send.target, source));
  }

  Crossing crossingOf(const Path &path) const {
    Path inLockstep = path;
    for (Move &move : inLockstep)
      move.target = states[move.target].front();
    Crossing crossing =
        marker.crossingOf(inLockstep, [&](size_t index) { return marksAt(path[index].target); });
    for (auto [index, link] : llvm::enumerate(crossing.links))
      if (link.link.isRoom())
        addLoop(link, index, path);
    return crossing;
  }

  llvm::ArrayRef<Link> links;
  Marker marker;
  const Lockstep &lockstep;
  Budget &budget;
  /// The lockstep with marks. It accepts once they are complete.
  Nfa marked;
  Interner states;
  Digraph arcs;
  Components components;
  /// By component and link.
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, LoadingMove> loading;
};

} // namespace

std::optional<Crossing> findPump(llvm::ArrayRef<Link> links, const Lockstep &lockstep,
                                 Budget &budget) {
  return PumpSearch(links, lockstep, budget).run();
}

} // namespace parley::products
