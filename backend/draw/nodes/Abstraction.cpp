#include "backend/draw/nodes/Abstraction.h"

#include "backend/networks/search/Portfolio.h"

#include <map>

namespace parley::draw {
namespace {

/// A picture is not worth the long search that `reachable` would make.
constexpr size_t searchRounds = 3;
constexpr uint64_t allowanceForSet = 1'000'000;

std::vector<Abstraction::Family> familiesOf(const Network &network) {
  enum Sort : uint8_t { Named, Substitution, Swap, Other };
  std::map<std::pair<Sort, llvm::StringRef>, size_t> indexes;
  std::vector<Abstraction::Family> families;
  for (const Rule &rule : network.rules) {
    Sort sort = networks::isSwap(rule) ? Swap : Other;
    if (!rule.name.empty())
      sort = Named;
    else if (rule.left.size() == 1 && rule.right.size() == 1)
      sort = Substitution;
    size_t index = families.size();
    if (sort != Other)
      index = indexes.try_emplace({sort, rule.name}, index).first->second;
    families.resize(std::max(families.size(), index + 1));
    families[index].push_back(&rule);
  }
  return families;
}

class Abstractor {
public:
  Abstractor(const Network &network, const networks::Alphabet &symbols, Budget &budget);

  Abstraction run() &&;

private:
  Dfa normalize(const Nfa &set, Effort &effort) const {
    return network.isRing ? effort.rotate(set) : effort.minimize(set);
  }
  Dfa step(size_t family, const Dfa &set, Effort &effort) const {
    return normalize(steps[family].image(set, effort), effort);
  }
  Network restrictedTo(size_t family, const Nfa &start) const;
  Abstraction::Family applicable(size_t family, const Dfa &set, Effort &effort) const;
  std::optional<Dfa> repeat(size_t family, const Dfa &set);
  size_t place(const Dfa &set, size_t from, Effort &effort);
  bool accelerate(size_t from, Effort &effort);
  void addSteps(size_t from, Effort &effort);
  bool expand(size_t from);
  std::optional<size_t> placeReachableSet();

  const Network &network;
  const networks::Alphabet &symbols;
  Budget &budget;
  networks::Rewriting whole;
  std::vector<Abstraction::Family> families;
  /// By family.
  std::vector<networks::Transducer> steps;
  std::vector<bool> cannotRepeat;
  Abstraction result;
};

Abstractor::Abstractor(const Network &network, const networks::Alphabet &symbols, Budget &budget)
    : network(network), symbols(symbols), budget(budget),
      whole(toRewriting(network, symbols, budget)), families(familiesOf(network)),
      cannotRepeat(families.size()) {
  Nfa anything = allWords(whole.letters);
  for (size_t family = 0; family < families.size(); ++family)
    steps.push_back(toRewriting(restrictedTo(family, anything), symbols, budget).step);
}

Network Abstractor::restrictedTo(size_t family, const Nfa &start) const {
  Network part = {network.isRing, symbols.toPattern(start)};
  for (const Rule *rule : families[family])
    part.rules.push_back(*rule);
  return part;
}

/// Leaves out the rules whose left side is in no word of the set.
Abstraction::Family Abstractor::applicable(size_t family, const Dfa &set, Effort &effort) const {
  Abstraction::Family rules = families[family];
  llvm::erase_if(rules, [&](const Rule *rule) {
    auto letterOf = [](SymbolId symbol) { return symbol.index; };
    Nfa around = only(llvm::to_vector(llvm::map_range(rule->left, letterOf)));
    for (State state : {Nfa::initial, State(around.size() - 1)})
      for (Letter letter : whole.letters)
        around.addMove(state, letter, state);
    return !effort.commonWord(set, around);
  });
  return rules;
}

/// The closure of the set under the family, if it is found soon.
std::optional<Dfa> Abstractor::repeat(size_t family, const Dfa &set) {
  if (cannotRepeat[family])
    return std::nullopt;
  Network part = restrictedTo(family, set);
  networks::Rewriting rewriting = toRewriting(part, symbols, budget);
  networks::Accelerator accelerator(part, rewriting, symbols, budget);
  std::optional<Dfa> closure = findReachableSet(rewriting, accelerator, budget, searchRounds);
  cannotRepeat[family] = !closure;
  return closure;
}

/// A known set that includes this one: `from`, or else an equal one, or else the latest. Without
/// any, it is added.
size_t Abstractor::place(const Dfa &set, size_t from, Effort &effort) {
  if (!effort.missingWord(set, result.sets[from]))
    return from;
  std::optional<size_t> cover;
  for (auto [index, known] : llvm::enumerate(result.sets)) {
    if (isSame(known, set))
      return index;
    if (!effort.missingWord(set, known))
      cover = index;
  }
  if (!cover)
    result.sets.push_back(set);
  return cover.value_or(result.sets.size() - 1);
}

/// Looks for a family whose second step in a row finds something new, and repeats it.
bool Abstractor::accelerate(size_t from, Effort &effort) {
  for (size_t family = 0; family < families.size(); ++family) {
    Dfa once = step(family, result.sets[from], effort);
    if (!effort.missingWord(step(family, once, effort), effort.unite(result.sets[from], once)))
      continue;
    if (std::optional<Dfa> closure = repeat(family, result.sets[from])) {
      Dfa next = normalize(*closure, effort);
      result.transitions.push_back(
          {from, place(next, from, effort), applicable(family, next, effort), true});
      return true;
    }
  }
  return false;
}

void Abstractor::addSteps(size_t from, Effort &effort) {
  for (size_t family = 0; family < families.size(); ++family) {
    Dfa next = step(family, result.sets[from], effort);
    if (!isEmptyWhenTrimmed(next))
      result.transitions.push_back(
          {from, place(next, from, effort), applicable(family, result.sets[from], effort)});
  }
}

/// Changes nothing, and returns false, if that takes too many sets or too much work.
bool Abstractor::expand(size_t from) {
  size_t setCount = result.sets.size();
  size_t transitionCount = result.transitions.size();
  bool fits = withinEffort(budget, allowanceForSet, [&](Effort &effort) {
    if (!accelerate(from, effort))
      addSteps(from, effort);
    return result.sets.size() <= std::max(setCount, mostAbstractSets);
  });
  if (!fits) {
    result.sets.resize(setCount);
    result.transitions.resize(transitionCount);
  }
  return fits;
}

std::optional<size_t> Abstractor::placeReachableSet() {
  networks::Accelerator accelerator(network, whole, symbols, budget);
  std::optional<Dfa> reachable = findReachableSet(whole, accelerator, budget, searchRounds);
  if (!reachable)
    return std::nullopt;
  return withinEffort(budget, allowanceForSet, [&](Effort &effort) {
    return std::optional(place(normalize(*reachable, effort), 0, effort));
  });
}

Abstraction Abstractor::run() && {
  Effort unlimited(budget);
  result.sets.push_back(normalize(whole.start, unlimited));
  std::vector<size_t> leftOver;
  for (size_t from = 0; from < result.sets.size(); ++from)
    if (!expand(from))
      leftOver.push_back(from);
  if (leftOver.empty())
    return std::move(result);

  size_t known = result.sets.size();
  std::optional<size_t> everything = placeReachableSet();
  if (everything == known)
    leftOver.push_back(known);
  for (size_t from : leftOver)
    result.transitions.push_back({from, everything, {}, true});
  return std::move(result);
}

} // namespace

Abstraction abstractionOf(const Network &network, const networks::Alphabet &symbols,
                          Budget &budget) {
  return Abstractor(network, symbols, budget).run();
}

} // namespace parley::draw
