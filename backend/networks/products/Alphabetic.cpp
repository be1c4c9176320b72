#include "backend/networks/products/Alphabetic.h"

#include "backend/automata/Determinize.h"
#include "backend/automata/Product.h"
#include "backend/networks/products/Walker.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace parley::networks {
namespace {

/// Some word with just these letters is a loop at both states, and they also lead from `from` to
/// `to`. The language is alphabetic iff in each such case `to` accepts all that `from` does.
struct Twins {
  State from;
  State to;
  LetterSet letters;
};

class ObstacleSearch {
public:
  ObstacleSearch(const Dfa &language, size_t letterCount, Effort &effort)
      : language(language), letterCount(letterCount), sink(language.size()), effort(effort) {
    effort.spend(moveCount(language));
    Nfa withSink = language;
    withSink.addMove(sink, epsilon, withSink.addState());
    components = findComponents(toDigraph(withSink));
    members = components.members();
    placeOf.resize(withSink.size());
    for (uint32_t component = 0; component < components.size(); ++component)
      for (auto [place, state] : llvm::enumerate(members.successors(component)))
        placeOf[state] = place;
  }

  std::optional<Obstacle> run() {
    for (uint32_t component = 0; component < components.size(); ++component)
      if (components.cyclic[component] && component != components.of[sink])
        findTwinsFrom(component);

    // One search checks them all: a word's first letter picks the twins.
    Nfa froms;
    Nfa tos;
    State offset = appendStates(froms, language);
    appendStates(tos, language);
    for (auto [index, pair] : llvm::enumerate(twins)) {
      froms.addMove(Nfa::initial, index, pair.from + offset);
      if (pair.to != sink)
        tos.addMove(Nfa::initial, index, pair.to + offset);
    }
    std::optional<Word> word = effort.missingWord(froms, tos);
    if (!word)
      return std::nullopt;
    return explain(twins[word->front()], Word(word->begin() + 1, word->end()));
  }

private:
  using StateSet = llvm::SetVector<State>;

  llvm::ArrayRef<Move> movesOf(State state) const {
    return state == sink ? llvm::ArrayRef<Move>() : language.states[state].moves;
  }

  State next(State state, Letter letter) const {
    return state == sink ? sink : successor(language, state, letter).value_or(sink);
  }

  StateSet reachableBy(State source, const LetterSet &letters) {
    StateSet states;
    states.insert(source);
    size_t wanted = letters.count();
    for (size_t done = 0; done < states.size(); ++done) {
      llvm::ArrayRef<Move> moves = movesOf(states[done]);
      effort.spend(1 + moves.size());
      size_t found = 0;
      for (const Move &move : moves) {
        if (letters[move.letter]) {
          states.insert(move.target);
          ++found;
        }
      }
      if (found < wanted)
        states.insert(sink);
    }
    return states;
  }

  void findTwinsFrom(uint32_t component) {
    LetterSet inside(letterCount);
    for (State state : members.successors(component))
      for (const Move &move : movesOf(state))
        if (components.of[move.target] == component)
          inside.set(move.letter);
    llvm::SetVector<uint32_t> others;
    for (State state : reachableBy(members.successors(component).front(), inside))
      if (components.cyclic[components.of[state]])
        others.insert(components.of[state]);

    llvm::MapVector<std::pair<State, LetterSet>, std::vector<State>> candidates;
    for (uint32_t other : others)
      for (const Twins &pair : commonLoops(component, other))
        candidates[{pair.from, pair.letters}].push_back(pair.to);
    for (const auto &[source, targets] : candidates) {
      StateSet reached = reachableBy(source.first, source.second);
      for (State target : targets)
        if (target != source.first && reached.contains(target))
          twins.push_back({source.first, target, source.second});
    }
  }

  /// One pair for each cyclic component of the pair graph. What is true of it is true of the rest.
  std::vector<Twins> commonLoops(uint32_t first, uint32_t second) {
    llvm::ArrayRef<State> lefts = members.successors(first);
    llvm::ArrayRef<State> rights = members.successors(second);
    for (State left : lefts)
      effort.spend(movesOf(left).size() * rights.size());
    effort.budget.reserve(lefts.size() * rights.size() * sizeof(Nfa::StateData));
    Nfa pairs;
    pairs.states.resize(lefts.size() * rights.size());
    for (State pair = 0; pair < pairs.size(); ++pair) {
      effort.budget.addStates();
      for (const Move &move : movesOf(lefts[pair / rights.size()])) {
        State right = next(rights[pair % rights.size()], move.letter);
        if (components.of[move.target] == first && components.of[right] == second)
          pairs.addMove(pair, move.letter, placeOf[move.target] * rights.size() + placeOf[right]);
      }
    }
    Components loops = findComponents(toDigraph(pairs));
    llvm::MapVector<uint32_t, Twins> found;
    for (State pair = 0; pair < pairs.size(); ++pair) {
      for (const Move &move : pairs.states[pair].moves) {
        if (loops.of[move.target] != loops.of[pair])
          continue;
        Twins fresh = {lefts[pair / rights.size()], rights[pair % rights.size()],
                       LetterSet(letterCount)};
        found.try_emplace(loops.of[pair], fresh).first->second.letters.set(move.letter);
      }
    }
    auto result = llvm::make_second_range(found);
    return {result.begin(), result.end()};
  }

  /// The words that lead from one state to another.
  Nfa between(State source, State target) const {
    Nfa paths;
    State offset = appendStates(paths, complement(language, letterCount, effort.budget));
    for (Nfa::StateData &state : paths.states)
      state.accepting = false;
    paths.addMove(Nfa::initial, epsilon, source + offset);
    paths.states[target + offset].accepting = true;
    return paths;
  }

  Obstacle explain(const Twins &pair, Word suffix) {
    Atom anyOfThem = {pair.letters, true};
    Obstacle obstacle = {
        .prefix = wordOf(*shortestAccepted(between(Nfa::initial, pair.from))),
        .insert = *effort.commonWord(between(pair.from, pair.to), toNfa(Product{anyOfThem})),
        .suffix = std::move(suffix)};
    Nfa loops = intersect(between(pair.from, pair.from), between(pair.to, pair.to), effort.budget);
    for (Letter letter : obstacle.insert) {
      Product withLetter = {anyOfThem, {LetterSet(letterCount).set(letter)}, anyOfThem};
      if (!llvm::is_contained(obstacle.loop, letter))
        llvm::append_range(obstacle.loop, Word(*effort.commonWord(loops, toNfa(withLetter))));
    }
    return obstacle;
  }

  const Dfa &language;
  size_t letterCount;
  /// One more state, which takes the missing moves.
  State sink;
  Effort &effort;
  Components components;
  Digraph members;
  std::vector<uint32_t> placeOf;
  std::vector<Twins> twins;
};

} // namespace

std::optional<Obstacle> findObstacle(const Dfa &language, size_t letterCount, Effort &effort) {
  return ObstacleSearch(language, letterCount, effort).run();
}

} // namespace parley::networks
