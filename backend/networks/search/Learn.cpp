#include "backend/networks/search/Learn.h"

#include "backend/networks/products/Walker.h"

#include "llvm/ADT/STLExtras.h"

namespace parley::networks {
namespace {

/// For an automaton that is deterministic and has sorted moves.
std::optional<State> follow(const Nfa &dfa, std::optional<State> state,
                            llvm::ArrayRef<Letter> word) {
  for (Letter letter : word)
    state = state ? successor(dfa, *state, letter) : std::nullopt;
  return state;
}

class Learner {
public:
  Learner(SizeSearch &sizes, size_t slack, Effort &effort)
      : question(sizes.question), sizes(sizes), slack(question.step.canShrink() ? slack : 0),
        effort(effort), back(question.step.inverse()) {
    hypothesis.states.clear();
    addState({});
    addMoves(Nfa::initial);
  }

  std::optional<Answer> run() {
    while (true) {
      Dfa candidate = effort.minimize(hypothesis);
      std::optional<Word> missed = effort.missingWord(question.start, candidate);
      std::optional<Word> bad = effort.commonWord(candidate, question.bad);
      std::optional<Word> escaped =
          effort.missingWord(question.step.image(candidate, effort), candidate);
      if (!missed && !bad && !escaped)
        return Answer{std::move(candidate)};

      // Queries cost more with every cell, so the shortest counterexample goes first.
      auto length = [](const std::optional<Word> &word) { return word ? word->size() : SIZE_MAX; };
      size_t least = std::min({length(missed), length(bad), length(escaped)});
      if (length(missed) == least) {
        correct(*missed);
      } else if (length(bad) == least) {
        if (isReachable(*bad))
          return Answer();
        correct(*bad);
      } else if (isReachable(*escaped)) {
        correct(*escaped);
      } else {
        Word source = *effort.commonWord(candidate, back.image(only(*escaped), effort));
        if (isReachable(source))
          return std::nullopt;
        correct(source);
      }
    }
  }

private:
  /// A leaf has a state. An inner node sends a word on by whether it is reachable with `suffix`.
  struct Node {
    std::optional<State> state;
    Word suffix;
    std::array<uint32_t, 2> children;
  };

  bool isReachable(llvm::ArrayRef<Letter> prefix, llvm::ArrayRef<Letter> suffix = {}) {
    effort.spend(1 + prefix.size() + suffix.size());
    const Dfa &reached = sizes.reachableAt(prefix.size() + suffix.size() + slack, effort);
    std::optional<State> state = follow(reached, follow(reached, Nfa::initial, prefix), suffix);
    return state && reached.states[*state].accepting;
  }

  Word wordVia(State state, Letter letter) const {
    Word word = access[state];
    word.push_back(letter);
    return word;
  }

  State sift(const Word &word, uint32_t node) {
    while (!tree[node].state)
      node = tree[node].children[isReachable(word, tree[node].suffix)];
    return *tree[node].state;
  }

  State addState(Word word) {
    State state = hypothesis.addState(isReachable(word));
    access.push_back(std::move(word));
    leafOf.push_back(tree.size());
    tree.push_back({state});
    return state;
  }

  void addMoves(State state) {
    for (Letter letter : question.letters)
      hypothesis.addMove(state, letter, sift(wordVia(state, letter), 0));
  }

  /// Adds states until the hypothesis is right about the word.
  void correct(llvm::ArrayRef<Letter> word) {
    auto stateAt = [&](size_t place) {
      return *follow(hypothesis, Nfa::initial, word.take_front(place));
    };
    bool truth = isReachable(word);
    while (hypothesis.states[stateAt(word.size())].accepting != truth) {
      // Putting the hypothesis's own word in place of the first `low` letters keeps the answer,
      // and in place of the first `high` it does not.
      size_t low = 0;
      size_t high = word.size();
      while (high - low > 1) {
        size_t middle = (low + high) / 2;
        bool keeps = isReachable(access[stateAt(middle)], word.drop_front(middle)) == truth;
        (keeps ? low : high) = middle;
      }
      split(stateAt(high), wordVia(stateAt(low), word[low]), word.drop_front(high), truth);
    }
  }

  /// With `suffix`, `word` gives `answer` and the old state's own word does not.
  void split(State old, Word word, llvm::ArrayRef<Letter> suffix, bool answer) {
    uint32_t node = std::exchange(leafOf[old], tree.size());
    tree.push_back({old});
    State added = addState(std::move(word));
    tree[node] = {std::nullopt, suffix.vec()};
    tree[node].children[answer] = leafOf[added];
    tree[node].children[!answer] = leafOf[old];
    for (auto [source, state] : llvm::enumerate(hypothesis.states))
      for (Move &move : state.moves)
        if (move.target == old)
          move.target = sift(wordVia(source, move.letter), node);
    addMoves(added);
  }

  const Question &question;
  SizeSearch &sizes;
  size_t slack;
  Effort &effort;
  Transducer back;
  Nfa hypothesis;
  /// By state: a word that leads to it.
  std::vector<Word> access;
  std::vector<uint32_t> leafOf;
  std::vector<Node> tree;
};

} // namespace

std::optional<Answer> learnInvariant(SizeSearch &sizes, size_t slack, Effort &effort) {
  return Learner(sizes, slack, effort).run();
}

} // namespace parley::networks
