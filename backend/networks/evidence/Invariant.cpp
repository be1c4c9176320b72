#include "backend/networks/evidence/Invariant.h"

#include "backend/automata/Minimize.h"
#include "backend/automata/NfaAcceptor.h"
#include "backend/automata/Product.h"
#include "backend/automata/Search.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"

namespace parley::networks {
namespace {

/// What the class can make of the symbol: nothing if it does not match.
llvm::SmallVector<Letter> resultsOf(const LetterClass &letters, SymbolId before,
                                    const Vocabulary &vocabulary) {
  if (!letters.matches(before))
    return {};
  if (!letters.becomes)
    return {before.index};
  llvm::SmallVector<Letter> results;
  for (SymbolId after : vocabulary.symbols.ids())
    if (letters.becomes->matches(after))
      results.push_back(after.index);
  return results;
}

/// What the pattern, which may rewrite, makes of the words of `set` that it matches.
Nfa afterPattern(const Dfa &set, const Pattern &pattern, const Vocabulary &vocabulary,
                 Budget &budget) {
  Nfa walker = toNfa(pattern);
  Nfa result;
  std::vector<std::pair<State, State>> pairs = {{Nfa::initial, Nfa::initial}};
  llvm::DenseMap<std::pair<State, State>, State> numbers = {{pairs.front(), Nfa::initial}};
  for (State source = 0; source < pairs.size(); ++source) {
    budget.check();
    auto addMove = [&](Letter letter, State inSet, State inPattern) {
      if (numbers.try_emplace({inSet, inPattern}, pairs.size()).second) {
        pairs.emplace_back(inSet, inPattern);
        result.addState();
      }
      result.addMove(source, letter, numbers[{inSet, inPattern}]);
    };
    auto [inSet, inPattern] = pairs[source];
    result.states[source].accepting =
        set.states[inSet].accepting && walker.states[inPattern].accepting;
    for (const Move &move : walker.states[inPattern].moves) {
      if (move.letter == epsilon) {
        addMove(epsilon, inSet, move.target);
        continue;
      }
      const LetterClass &letters = pattern.classes[move.letter];
      for (const Move &read : set.states[inSet].moves)
        for (Letter after : resultsOf(letters, SymbolId(read.letter), vocabulary))
          addMove(after, read.target, move.target);
    }
  }
  return result;
}

/// Adds a path from `state` that writes the rule's right side, if the set can read the left side
/// there. It leads to the second copy of where that ends.
void addRewrite(Nfa &copies, const Dfa &set, State state, const Rule &rule) {
  State end = state;
  for (SymbolId symbol : rule.left) {
    llvm::ArrayRef<Move> moves = movesOn(set, end, symbol.index);
    if (moves.empty())
      return;
    end = moves.front().target;
  }
  for (SymbolId symbol : rule.right) {
    State next = copies.addState();
    copies.addMove(std::exchange(state, next), symbol.index, next);
  }
  copies.addMove(state, epsilon, set.size() + end);
}

/// What the rules that are no steps make of the words: two copies of `set`, and for each use of a
/// rule a way from the first to the second.
Nfa afterRules(const Dfa &set, llvm::ArrayRef<Rule> rules, Budget &budget) {
  Nfa copies = set;
  appendStates(copies, set);
  for (State state = 0; state < set.size(); ++state) {
    budget.check();
    copies.states[state].accepting = false;
    for (const Rule &rule : rules)
      if (!rule.step)
        addRewrite(copies, set, state, rule);
  }
  return copies;
}

/// The words of `set` that begin with the move, with that letter put last.
Nfa afterTurn(const Dfa &set, const Move &first) {
  Nfa result;
  State end = result.addState(true);
  // Only the states behind the move are copied, which can be a small part.
  llvm::MapVector<State, State> copyOf;
  copyOf[first.target] = Nfa::initial;
  for (size_t done = 0; done < copyOf.size(); ++done) {
    auto [state, copy] = copyOf.begin()[done];
    if (set.states[state].accepting)
      result.addMove(copy, first.letter, end);
    for (const Move &move : set.states[state].moves) {
      auto [entry, isNew] = copyOf.try_emplace(move.target);
      if (isNew)
        entry->second = result.addState();
      result.addMove(copy, move.letter, entry->second);
    }
  }
  return result;
}

/// The words that a rule applies to without wrapping around.
Nfa enabling(const Rule &rule, const Vocabulary &vocabulary) {
  if (rule.step)
    return expandClasses(*rule.step, [&](const LetterClass &letters) {
      std::vector<Letter> befores;
      for (SymbolId before : vocabulary.symbols.ids())
        if (!resultsOf(letters, before, vocabulary).empty())
          befores.push_back(before.index);
      return befores;
    });
  Nfa words;
  for (auto [state, symbol] : llvm::enumerate(rule.left))
    words.addMove(state, symbol.index, words.addState());
  words.states.back().accepting = true;
  for (SymbolId symbol : vocabulary.symbols.ids())
    for (State state : {Nfa::initial, State(rule.left.size())})
      words.addMove(state, symbol.index, state);
  return words;
}

} // namespace

bool hasAllRotations(const Dfa &set, Budget &budget) {
  NfaAcceptor acceptor(set);
  return llvm::none_of(set.states[Nfa::initial].moves, [&](const Move &first) {
    return findMissingWord(afterTurn(set, first), acceptor, budget).has_value();
  });
}

bool isInvariant(const Dfa &set, const Network &network, const Vocabulary &vocabulary,
                 Budget &budget) {
  Effort effort(budget);
  auto staysInside = [&](const Nfa &words) { return !effort.missingWord(words, set); };
  Dfa everything;
  everything.states[Nfa::initial].accepting = true;
  for (SymbolId symbol : vocabulary.symbols.ids())
    everything.addMove(Nfa::initial, symbol.index, Nfa::initial);
  if (!staysInside(afterPattern(everything, network.start, vocabulary, budget)))
    return false;
  if (network.isRing && !hasAllRotations(set, budget))
    return false;
  return staysInside(afterRules(set, network.rules, budget)) &&
         llvm::all_of(network.rules, [&](const Rule &rule) {
           return !rule.step || staysInside(afterPattern(set, *rule.step, vocabulary, budget));
         });
}

bool hasMatch(const Dfa &set, const Pattern &pattern, const Vocabulary &vocabulary,
              Budget &budget) {
  return shortestAccepted(afterPattern(set, pattern, vocabulary, budget)).has_value();
}

bool canAlwaysMove(const Dfa &set, const Network &network, const Vocabulary &vocabulary,
                   Budget &budget) {
  Nfa enabled;
  for (const Rule &rule : network.rules)
    enabled.addMove(Nfa::initial, epsilon, appendStates(enabled, enabling(rule, vocabulary)));
  enabled = compact(enabled, budget);
  return !Effort(budget).missingWord(set, network.isRing ? rotate(enabled, budget) : enabled);
}

} // namespace parley::networks
