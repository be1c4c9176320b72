#include "backend/readable/words/Shrink.h"

#include "backend/automata/Basics.h"
#include "ir/support/Interner.h"

namespace parley::outline {
namespace {

/// Moves or states beyond this many are not compared, which keeps both passes linear.
constexpr size_t comparisonLimit = 32;

std::optional<State> after(const Nfa &dfa, State state, Letter first, Letter second) {
  for (Letter letter : {first, second}) {
    llvm::ArrayRef<Move> moves = movesOn(dfa, state, letter);
    if (moves.empty())
      return std::nullopt;
    state = moves.front().target;
  }
  return state;
}

using MoveKey = std::pair<Letter, State>;
MoveKey keyOf(const Move &move) { return {move.letter, move.target}; }

bool hasMove(const Nfa &nfa, State state, const Move &move) {
  return llvm::is_contained(llvm::map_range(movesOn(nfa, state, move.letter), keyOf), keyOf(move));
}

size_t waysOf(const Nfa::StateData &state) { return state.moves.size() + state.accepting; }

bool doesLess(const Nfa &nfa, State lesser, State greater) {
  const Nfa::StateData &data = nfa.states[lesser];
  return waysOf(data) < waysOf(nfa.states[greater]) &&
         (!data.accepting || nfa.states[greater].accepting) &&
         llvm::all_of(data.moves, [&](const Move &move) { return hasMove(nfa, greater, move); });
}

/// Lists each state under the one of its moves that the fewest states have.
llvm::DenseMap<MoveKey, llvm::SmallVector<State, 1>> listByRarestMove(const Nfa &nfa) {
  llvm::DenseMap<MoveKey, uint32_t> uses;
  for (const Nfa::StateData &state : nfa.states)
    for (const Move &move : state.moves)
      ++uses[keyOf(move)];
  auto isRarer = [&](const Move &one, const Move &another) {
    return uses.at(keyOf(one)) < uses.at(keyOf(another));
  };
  llvm::DenseMap<MoveKey, llvm::SmallVector<State, 1>> lists;
  for (auto [state, data] : llvm::enumerate(nfa.states))
    if (!data.moves.empty())
      lists[keyOf(*llvm::min_element(data.moves, isRarer))].push_back(state);
  return lists;
}

} // namespace

std::optional<Nfa> dropReorderings(const Nfa &dfa,
                                   llvm::function_ref<bool(Letter, Letter)> areIndependent,
                                   size_t stateLimit, Budget &budget) {
  // A state of the result is one of `dfa`, followed by the letters that sleep there.
  Interner states;
  states.intern({Nfa::initial});
  Nfa result;
  for (State source = 0; source < states.size(); ++source) {
    if (source > stateLimit)
      return std::nullopt;
    State state = states[source].front();
    llvm::ArrayRef<Letter> asleep = states[source].drop_front();
    llvm::ArrayRef<Move> moves = dfa.states[state].moves;
    result.states[source].accepting = dfa.states[state].accepting;
    for (const Move &move : moves) {
      budget.check();
      if (llvm::is_contained(asleep, move.letter))
        continue;
      llvm::SmallVector<uint32_t> words = {move.target};
      for (const Move &other : moves.take_front(comparisonLimit)) {
        if ((other.letter >= move.letter && !llvm::is_contained(asleep, other.letter)) ||
            !areIndependent(other.letter, move.letter))
          continue;
        std::optional<State> meeting = after(dfa, state, other.letter, move.letter);
        if (meeting && meeting == after(dfa, state, move.letter, other.letter))
          words.push_back(other.letter);
      }
      auto [target, isNew] = states.intern(words);
      if (isNew)
        result.addState();
      result.addMove(source, move.letter, target, move.loc);
    }
  }
  return result;
}

Nfa shareMoves(const Nfa &nfa, Budget &budget, llvm::function_ref<bool(State, State)> canShare) {
  auto candidates = listByRarestMove(nfa);
  Nfa result = nfa;
  for (State state = 0; state < nfa.size(); ++state) {
    std::optional<State> best;
    for (const Move &move : nfa.states[state].moves) {
      budget.check();
      auto found = candidates.find(keyOf(move));
      if (found == candidates.end())
        continue;
      for (State other : llvm::ArrayRef(found->second).take_front(comparisonLimit))
        if ((!best || waysOf(nfa.states[other]) > waysOf(nfa.states[*best])) &&
            doesLess(nfa, other, state) && (!canShare || canShare(state, other)))
          best = other;
    }
    if (!best)
      continue;
    Nfa::StateData &data = result.states[state];
    llvm::erase_if(data.moves, [&](const Move &move) { return hasMove(nfa, *best, move); });
    data.accepting &= !nfa.states[*best].accepting;
    result.addMove(state, epsilon, *best);
  }
  return result;
}

} // namespace parley::outline
