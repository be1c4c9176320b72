#include "backend/networks/languages/Transducer.h"

#include "llvm/ADT/DenseMap.h"

#include <algorithm>

namespace parley::networks {
namespace {

Nfa relabeled(Nfa nfa, llvm::function_ref<Letter(Letter)> change) {
  for (Nfa::StateData &state : nfa.states)
    for (Move &move : state.moves)
      move.letter = change(move.letter);
  return nfa;
}

} // namespace

Transducer::Transducer(Nfa overPairs) : pairs(std::move(overPairs)) {
  sortMoves(pairs);
  for (const Nfa::StateData &state : pairs.states) {
    for (const Move &move : state.moves) {
      grows |= lengthens(move.letter);
      shrinks |= shortens(move.letter);
    }
  }
}

Nfa Transducer::image(const Nfa &language, Effort &effort) const {
  Nfa result;
  result.states.clear();
  std::vector<std::pair<State, State>> found;
  llvm::DenseMap<std::pair<State, State>, State> numbers;
  auto stateFor = [&](State inLanguage, State inPairs) {
    auto [entry, isNew] = numbers.try_emplace({inLanguage, inPairs}, found.size());
    if (isNew) {
      found.emplace_back(inLanguage, inPairs);
      result.addState(language.states[inLanguage].accepting && pairs.states[inPairs].accepting);
    }
    return entry->second;
  };
  stateFor(Nfa::initial, Nfa::initial);

  for (State state = 0; state < found.size(); ++state) {
    State inLanguage = found[state].first;
    State inPairs = found[state].second;
    // A plain letter is also the pair of 0 and itself.
    auto follow = [&](Letter read, State target) {
      for (const Move &move :
           std::ranges::equal_range(pairs.states[inPairs].moves, afterIn(read), {},
                                    [](const Move &move) { return beforeIn(move.letter); })) {
        Letter after = afterIn(move.letter);
        result.addMove(state, after == gap ? epsilon : pairOf(beforeIn(read), after),
                       stateFor(target, move.target));
      }
    };
    follow(gap, inLanguage);
    for (const Move &move : language.states[inLanguage].moves) {
      if (move.letter == epsilon)
        result.addMove(state, epsilon, stateFor(move.target, inPairs));
      else
        follow(move.letter, move.target);
    }
    effort.spend(1 + result.states[state].moves.size());
  }
  return result;
}

Nfa Transducer::domain() const {
  return relabeled(pairs,
                   [](Letter pair) { return beforeIn(pair) == gap ? epsilon : beforeIn(pair); });
}

Transducer Transducer::inverse() const {
  return Transducer(
      relabeled(pairs, [](Letter pair) { return pairOf(afterIn(pair), beforeIn(pair)); }));
}

} // namespace parley::networks
