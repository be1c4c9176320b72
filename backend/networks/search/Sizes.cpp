#include "backend/networks/search/Sizes.h"

#include "backend/automata/Minimize.h"
#include "backend/automata/Product.h"

namespace parley::networks {

SizeSearch::SizeSearch(const Question &question, Budget &budget) : question(question) {
  std::vector<Letter> kept = question.letters;
  for (Letter &letter : kept)
    letter = pairOf(letter, letter);
  stepOrStay = Transducer(compact(unite(question.step.overPairs(), allWords(kept)), budget));
}

Dfa SizeSearch::atSize(size_t size, const Nfa &language, Effort &effort) const {
  Nfa lengths;
  for (State state = 0; state < size; ++state) {
    lengths.states[state].accepting = !question.step.keepsLength();
    lengths.addState();
    for (Letter letter : question.letters)
      lengths.addMove(state, letter, state + 1);
  }
  lengths.states.back().accepting = true;
  return effort.intersect(language, lengths);
}

Dfa SizeSearch::grow(const Dfa &reached, size_t size, Effort &effort) const {
  Nfa image = stepOrStay.image(reached, effort);
  return question.step.keepsLength() ? effort.minimize(image) : atSize(size, image, effort);
}

const Dfa &SizeSearch::reachableAt(size_t size, Effort &effort) {
  if (!bySize.contains(size))
    bySize.emplace(size, Progress{atSize(size, question.start, effort)});
  Progress &progress = bySize.at(size);
  while (!progress.isComplete) {
    Dfa grown = grow(progress.reached, size, effort);
    progress.isComplete = isSame(grown, progress.reached);
    progress.reached = std::move(grown);
  }
  return progress.reached;
}

bool SizeSearch::failsAt(size_t size, Effort &effort) {
  Dfa bad = atSize(size, question.bad, effort);
  return !isEmptyWhenTrimmed(bad) && effort.commonWord(reachableAt(size, effort), bad);
}

size_t SizeSearch::leastFailingSize(Effort &effort) {
  while (!failsAt(clearedSizes, effort))
    ++clearedSizes;
  return clearedSizes;
}

std::vector<Word> SizeSearch::shortestRun(size_t size, Effort &effort) const {
  // Layer k has what at most k steps reach.
  std::vector<Dfa> layers = {atSize(size, question.start, effort)};
  std::optional<Word> last;
  while (!(last = effort.commonWord(layers.back(), question.bad))) {
    Dfa grown = grow(layers.back(), size, effort);
    if (isSame(grown, layers.back()))
      throw InternalError("a network has no failing run of the size that a search gave");
    layers.push_back(std::move(grown));
  }
  Transducer back = question.step.inverse();
  std::vector<Word> run = {*last};
  for (const Dfa &layer : llvm::reverse(llvm::drop_end(layers)))
    run.push_back(*effort.commonWord(layer, back.image(only(run.back()), effort)));
  return {run.rbegin(), run.rend()};
}

} // namespace parley::networks
