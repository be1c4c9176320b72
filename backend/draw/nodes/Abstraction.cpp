#include "backend/draw/nodes/Abstraction.h"

#include "backend/networks/search/Portfolio.h"

#include <map>

namespace parley::draw {
namespace {

using networks::Dfa;
using networks::Effort;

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
  Dfa normalize(const Nfa &set) {
    return network.isRing ? effort.rotate(set) : effort.minimize(set);
  }
  Dfa step(size_t family, const Dfa &set) { return normalize(steps[family].image(set, effort)); }
  bool includes(const Dfa &whole, const Dfa &part) { return !effort.missingWord(part, whole); }
  Network restrictedTo(size_t family, const Nfa &start) const;
  Abstraction::Family applicable(size_t family, const Dfa &set);
  std::optional<Dfa> repeat(size_t family, const Dfa &set);
  std::optional<size_t> findCover(const Dfa &set, size_t preferred);
  std::optional<size_t> place(Dfa set, size_t from);
  bool accelerate(size_t from);
  void expand(size_t from);

  const Network &network;
  const networks::Alphabet &symbols;
  Effort effort;
  networks::Rewriting whole;
  std::vector<Abstraction::Family> families;
  /// By family.
  std::vector<networks::Transducer> steps;
  std::vector<bool> cannotRepeat;
  Abstraction result;
  bool hasSoughtWhole = false;
};

Abstractor::Abstractor(const Network &network, const networks::Alphabet &symbols, Budget &budget)
    : network(network), symbols(symbols), effort(budget),
      whole(toRewriting(network, symbols, budget)), families(familiesOf(network)) {
  Nfa anything = networks::allWords(whole.letters);
  for (size_t family = 0; family < families.size(); ++family)
    steps.push_back(toRewriting(restrictedTo(family, anything), symbols, budget).step);
  cannotRepeat.resize(steps.size());
}

Network Abstractor::restrictedTo(size_t family, const Nfa &start) const {
  Network part = {network.isRing, symbols.toPattern(start)};
  for (const Rule *rule : families[family])
    part.rules.push_back(*rule);
  return part;
}

/// Leaves out the rules whose left side is in no word of the set.
Abstraction::Family Abstractor::applicable(size_t family, const Dfa &set) {
  Abstraction::Family rules = families[family];
  llvm::erase_if(rules, [&](const Rule *rule) {
    auto letterOf = [](SymbolId symbol) { return symbol.index; };
    Nfa around = networks::only(llvm::to_vector(llvm::map_range(rule->left, letterOf)));
    for (State state : {Nfa::initial, State(around.size() - 1)})
      for (Letter letter : whole.letters)
        around.addMove(state, letter, state);
    return !effort.commonWord(set, around);
  });
  return rules;
}

/// The closure of the set under the family, if it is found soon.
std::optional<Dfa> Abstractor::repeat(size_t family, const Dfa &set) {
  constexpr uint64_t allowance = 2'000'000;
  if (cannotRepeat[family])
    return std::nullopt;
  Network part = restrictedTo(family, set);
  networks::Rewriting rewriting = toRewriting(part, symbols, effort.budget);
  networks::Accelerator accelerator(part, rewriting, symbols, effort.budget);
  auto closure = networks::withinEffort(effort.budget, allowance, [&](Effort &limited) {
    return std::optional(accelerator.reachableSet(limited));
  });
  cannotRepeat[family] = !closure;
  return closure;
}

/// A known set that includes this one: `preferred`, or else an equal one, or else the latest.
std::optional<size_t> Abstractor::findCover(const Dfa &set, size_t preferred) {
  if (includes(result.sets[preferred], set))
    return preferred;
  std::optional<size_t> cover;
  for (auto [index, known] : llvm::enumerate(result.sets)) {
    if (networks::isSame(known, set))
      return index;
    if (includes(known, set))
      cover = index;
  }
  return cover;
}

std::optional<size_t> Abstractor::place(Dfa set, size_t from) {
  if (std::optional<size_t> cover = findCover(set, from))
    return cover;
  if (result.sets.size() >= mostAbstractSets) {
    if (std::exchange(hasSoughtWhole, true))
      return std::nullopt;
    networks::Accelerator accelerator(network, whole, symbols, effort.budget);
    std::optional<Dfa> reachable = findReachableSet(whole, accelerator, effort.budget);
    if (!reachable)
      return std::nullopt;
    set = normalize(*reachable);
  }
  result.sets.push_back(std::move(set));
  return result.sets.size() - 1;
}

/// Looks for a family that can step twice in a row to something new, and repeats it.
bool Abstractor::accelerate(size_t from) {
  for (size_t family = 0; family < steps.size(); ++family) {
    Dfa once = step(family, result.sets[from]);
    if (includes(effort.unite(result.sets[from], once), step(family, once)))
      continue;
    if (std::optional<Dfa> closure = repeat(family, result.sets[from])) {
      Dfa next = normalize(*closure);
      result.transitions.push_back({from, place(next, from), applicable(family, next), true});
      return true;
    }
  }
  return false;
}

void Abstractor::expand(size_t from) {
  if (accelerate(from))
    return;
  for (size_t family = 0; family < steps.size(); ++family)
    if (Dfa next = step(family, result.sets[from]); !networks::isEmpty(next))
      result.transitions.push_back({from, place(std::move(next), from), applicable(family, result.sets[from])});
}

Abstraction Abstractor::run() && {
  result.sets.push_back(normalize(whole.start));
  for (size_t from = 0; from < result.sets.size(); ++from)
    expand(from);
  return std::move(result);
}

} // namespace

Abstraction abstractionOf(const Network &network, const networks::Alphabet &symbols,
                          Budget &budget) {
  return Abstractor(network, symbols, budget).run();
}

} // namespace parley::draw
