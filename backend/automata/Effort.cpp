#include "backend/automata/Effort.h"

#include "backend/automata/Determinize.h"
#include "backend/automata/Minimize.h"
#include "backend/automata/NfaAcceptor.h"
#include "backend/automata/Product.h"
#include "backend/automata/Search.h"

#include "llvm/ADT/STLExtras.h"

namespace parley {
namespace {

/// What setting up one operation costs, in moves.
constexpr uint64_t overhead = 20;

} // namespace

bool isSame(const Dfa &left, const Dfa &right) {
  auto sameMove = [](const Move &one, const Move &other) {
    return one.letter == other.letter && one.target == other.target;
  };
  return llvm::equal(left.states, right.states, [&](const auto &one, const auto &other) {
    return one.accepting == other.accepting && llvm::equal(one.moves, other.moves, sameMove);
  });
}

size_t moveCount(const Nfa &nfa) {
  size_t count = 0;
  for (const Nfa::StateData &state : nfa.states)
    count += state.moves.size();
  return count;
}

Nfa only(llvm::ArrayRef<Letter> word) {
  Nfa nfa;
  for (auto [state, letter] : llvm::enumerate(word))
    nfa.addMove(state, letter, nfa.addState());
  nfa.states.back().accepting = true;
  return nfa;
}

Nfa allWords(llvm::ArrayRef<Letter> letters) {
  Nfa nfa = only({});
  for (Letter letter : letters)
    nfa.addMove(Nfa::initial, letter, Nfa::initial);
  return nfa;
}

void Effort::spend(uint64_t amount) {
  budget.check();
  if (amount > remaining)
    throw Spent();
  remaining -= amount;
}

Dfa Effort::minimize(const Nfa &nfa) {
  // A subset stands for several states, and has their moves.
  constexpr uint64_t statesPerSubset = 4;
  size_t moves = moveCount(nfa);
  spend(overhead + moves);
  uint64_t subsetCost = statesPerSubset * (1 + moves / nfa.size());
  uint64_t stateLimit = remaining / subsetCost;
  auto charge = [&](size_t states, size_t movesOfSubset) {
    // Some subsets, as those of a rotation, are far larger than the usual.
    spend(std::max<uint64_t>(subsetCost, movesOfSubset));
    return states <= stateLimit;
  };
  std::optional<Nfa> dfa = determinizeWhile(charge, trim(nfa), budget);
  if (!dfa)
    throw Spent();
  return quotient(*dfa, bisimulationClasses(*dfa, budget));
}

Dfa Effort::unite(const Nfa &left, const Nfa &right) {
  return minimize(parley::unite(left, right));
}

Dfa Effort::intersect(const Nfa &left, const Nfa &right) {
  spend(left.size() + moveCount(left) + right.size() + moveCount(right));
  return minimize(parley::intersect(left, right, budget));
}

Dfa Effort::rotate(const Nfa &nfa) {
  spend(nfa.size() * moveCount(nfa));
  return minimize(parley::rotate(nfa, budget));
}

std::optional<Word> Effort::search(const Nfa &left, const Nfa &right,
                                   llvm::function_ref<std::optional<Path>(Acceptor &)> find) {
  NfaAcceptor acceptor(right);
  uint64_t before = budget.states();
  std::optional<Path> path = find(acceptor);
  spend(overhead + moveCount(left) + moveCount(right) + budget.states() - before);
  return path ? std::optional(wordOf(*path)) : std::nullopt;
}

std::optional<Word> Effort::commonWord(const Nfa &left, const Nfa &right) {
  return search(left, right, [&](Acceptor &other) { return findCommonWord(left, other, budget); });
}

std::optional<Word> Effort::missingWord(const Nfa &left, const Nfa &right) {
  return search(left, right, [&](Acceptor &other) { return findMissingWord(left, other, budget); });
}

} // namespace parley
