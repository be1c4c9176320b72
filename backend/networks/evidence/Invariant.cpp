#include "backend/networks/evidence/Invariant.h"

#include "backend/automata/Minimize.h"
#include "backend/automata/Product.h"

#include "llvm/ADT/DenseMap.h"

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

/// Two copies of `set`, and a way from the first to the second that writes the rule's right side
/// where the set would read its left.
Nfa afterRule(const Dfa &set, const Rule &rule) {
  Nfa result = set;
  State second = appendStates(result, set);
  for (State state = 0; state < set.size(); ++state) {
    result.states[state].accepting = false;
    std::optional<State> end = state;
    for (SymbolId symbol : rule.left) {
      llvm::ArrayRef<Move> moves = end ? movesOn(set, *end, symbol.index) : llvm::ArrayRef<Move>();
      end = moves.empty() ? std::nullopt : std::optional(moves.front().target);
    }
    if (!end)
      continue;
    State last = state;
    for (SymbolId symbol : rule.right) {
      State next = result.addState();
      result.addMove(std::exchange(last, next), symbol.index, next);
    }
    result.addMove(last, epsilon, second + *end);
  }
  return result;
}

/// The words of `set` that begin with the move, with that letter put last.
Nfa afterTurn(const Dfa &set, const Move &first) {
  Nfa result;
  State copy = appendStates(result, set);
  State end = result.addState(true);
  result.addMove(Nfa::initial, epsilon, copy + first.target);
  for (State state = copy; state < end; ++state)
    if (std::exchange(result.states[state].accepting, false))
      result.addMove(state, first.letter, end);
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
  return llvm::none_of(set.states[Nfa::initial].moves, [&](const Move &first) {
    return Effort(budget).missingWord(afterTurn(set, first), set).has_value();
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
  return llvm::all_of(network.rules, [&](const Rule &rule) {
    return staysInside(rule.step ? afterPattern(set, *rule.step, vocabulary, budget)
                                 : afterRule(set, rule));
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
