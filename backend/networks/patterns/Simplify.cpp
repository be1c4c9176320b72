#include "backend/networks/patterns/Simplify.h"

#include "backend/networks/patterns/Alphabet.h"
#include "backend/networks/products/Alphabetic.h"
#include "backend/networks/products/Cover.h"

namespace parley {

using namespace networks;

Pattern simplified(const Pattern &pattern, const Vocabulary &vocabulary, Budget &budget) {
  constexpr uint64_t allowance = 30'000'000;
  if (pattern.letters == LetterKind::Thread || pattern.letters == LetterKind::Rewrite)
    return pattern;
  Alphabet alphabet(&pattern, vocabulary, budget);
  std::optional<Apc> written = withinEffort(budget, allowance, [&](Effort &effort) {
    std::optional<Apc> apc = alphabet.toApc(pattern, effort);
    if (apc)
      apc->shorten(effort);
    return apc;
  });

  // A search that is long, measured by the written products, hardly finds shorter ones.
  constexpr uint64_t allowanceForAtom = 20'000;
  uint64_t forSearch =
      written ? std::min(allowance, (1 + written->size()) * allowanceForAtom) : allowance;
  std::optional<Dfa> dfa;
  std::optional<Apc> found = withinEffort(budget, forSearch, [&](Effort &effort) {
    dfa = effort.minimize(alphabet.toNfa(pattern));
    if (!written && findObstacle(*dfa, alphabet.size(), effort))
      return std::optional<Apc>();
    std::optional<Apc> apc = allProducts(*dfa, alphabet.size(), effort);
    apc->shorten(effort);
    return apc;
  });

  if (written && (!found || written->size() <= found->size()))
    return alphabet.toPattern(*written);
  if (found)
    return alphabet.toPattern(*found);
  const PatternNode &root = pattern.root();
  bool shrinks = dfa && root.kind == PatternNode::Kind::Automaton &&
                 dfa->size() < pattern.automata[root.index].size();
  return shrinks ? alphabet.toPattern(*dfa) : pattern;
}

} // namespace parley
