// Operations on languages, counted against an allowance. Methods that may not end can then take
// turns. Work is counted in moves and not in time, which keeps verdicts repeatable.

#pragma once

#include "backend/automata/Acceptor.h"
#include "backend/automata/Basics.h"
#include "ir/support/Budget.h"

namespace parley {

/// A minimal automaton as `minimize` gives it.
using Dfa = Nfa;

bool isSame(const Dfa &left, const Dfa &right);
size_t moveCount(const Nfa &nfa);

/// Accepts just `word`.
Nfa only(llvm::ArrayRef<Letter> word);
/// Accepts every word of the letters.
Nfa allWords(llvm::ArrayRef<Letter> letters);

class Effort {
public:
  /// Thrown when the allowance is used up.
  struct Spent {};

  explicit Effort(Budget &budget, uint64_t allowance = UINT64_MAX)
      : budget(budget), remaining(allowance) {}

  Budget &budget;

  void spend(uint64_t amount);

  Dfa minimize(const Nfa &nfa);
  Dfa unite(const Nfa &left, const Nfa &right);
  Dfa intersect(const Nfa &left, const Nfa &right);
  Dfa rotate(const Nfa &nfa);
  /// A shortest word of both.
  std::optional<Word> commonWord(const Nfa &left, const Nfa &right);
  /// A short word of `left` that `right` lacks.
  std::optional<Word> missingWord(const Nfa &left, const Nfa &right);

private:
  /// Runs `find` against `right`, and charges for it.
  std::optional<Word> search(const Nfa &left, const Nfa &right,
                             llvm::function_ref<std::optional<Path>(Acceptor &)> find);

  uint64_t remaining;
};

/// Gives what `work` does, or nothing if it needs more than the allowance.
template <typename Work>
auto withinEffort(Budget &budget, uint64_t allowance, Work work) {
  Effort effort(budget, allowance);
  try {
    return work(effort);
  } catch (const Effort::Spent &) {
    return decltype(work(effort))();
  }
}

} // namespace parley
