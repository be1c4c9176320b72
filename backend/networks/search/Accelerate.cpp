#include "backend/networks/search/Accelerate.h"

#include "backend/networks/products/Alphabetic.h"
#include "backend/networks/products/Cover.h"
#include "backend/networks/search/Monadic.h"

namespace parley::networks {
namespace {

std::optional<Apc> asApc(const Pattern &pattern, const Alphabet &symbols, Budget &budget) {
  constexpr uint64_t allowance = 1'000'000;
  if (auto written = withinEffort(budget, allowance,
                                  [&](Effort &effort) { return symbols.toApc(pattern, effort); }))
    return written;
  Effort effort(budget);
  Dfa language = effort.minimize(symbols.toNfa(pattern));
  if (findObstacle(language, symbols.size(), effort))
    return std::nullopt;
  return allProducts(language, symbols.size(), effort);
}

} // namespace

Accelerator::Accelerator(const Network &network, const Rewriting &rewriting,
                         const Alphabet &symbols, Budget &budget)
    : isRing(network.isRing), rules(network.rules), rewriting(rewriting),
      swaps{std::vector<LetterSet>(symbols.size())} {
  std::vector<Digraph::Arc> arcs;
  for (const Rule &rule : network.rules) {
    if (isSwap(rule)) {
      LetterSet &crossing = swaps.crossing[rule.left[1].index];
      crossing.resize(symbols.size());
      crossing.set(rule.left[0].index);
    } else if (rule.left.size() == 1 && rule.right.size() == 1) {
      arcs.emplace_back(rule.left[0].index, rule.right[0].index);
    }
  }
  hasSwaps = llvm::any_of(network.rules, isSwap);
  substitutions = Digraph(symbols.size(), arcs);
  if (llvm::all_of(network.rules, isSwap))
    alphabeticStart = asApc(network.start, symbols, budget);
}

Dfa Accelerator::closeUnderSwaps(const Apc &pattern, Effort &effort) const {
  return isRing ? closeOnRing(pattern, swaps, effort) : closeOnLine(pattern, swaps, effort);
}

Dfa Accelerator::closeUnderSubstitutions(const Nfa &language, Effort &effort) const {
  std::vector<Letter> pairs;
  for (Letter before : rewriting.letters) {
    llvm::BitVector afters = reachable(substitutions, before);
    for (Letter after : afters.set_bits())
      pairs.push_back(pairOf(before, after));
  }
  effort.spend(pairs.size());
  return effort.minimize(Transducer(allWords(pairs)).image(language, effort));
}

Dfa Accelerator::closeUnderShortRules(const Nfa &language, Effort &effort) const {
  auto changesLength = [](const Rule &rule) {
    return isMonadic(rule) && rule.left.size() != rule.right.size();
  };
  // Substitutions alone take just one pass.
  return llvm::any_of(rules, changesLength) ? closeUnderMonadic(language, rules, effort)
                                            : closeUnderSubstitutions(language, effort);
}

Dfa Accelerator::reachableSet(Effort &effort) const {
  if (alphabeticStart)
    return closeUnderSwaps(*alphabeticStart, effort);

  // The set need not be alphabetic, so each round closes only some products inside it.
  constexpr size_t productsPerRound = 16;
  Dfa reached = isRing ? effort.rotate(rewriting.start) : effort.minimize(rewriting.start);
  Dfa swapClosed;
  while (true) {
    reached = closeUnderShortRules(reached, effort);
    if (hasSwaps) {
      Apc part =
          productsInside(reached, swapClosed, swaps.crossing.size(), productsPerRound, effort);
      swapClosed = effort.unite(swapClosed, closeUnderSwaps(part, effort));
      reached = effort.unite(reached, swapClosed);
    }
    Dfa next = effort.unite(reached, rewriting.step.image(reached, effort));
    if (isSame(next, reached))
      return reached;
    reached = isRing && !rewriting.step.keepsLength() ? effort.rotate(next) : std::move(next);
  }
}

} // namespace parley::networks
