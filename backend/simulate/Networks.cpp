#include "backend/simulate/Networks.h"

#include "backend/networks/evidence/Replay.h"
#include "ir/pattern/Spell.h"

#include "llvm/ADT/SetVector.h"

namespace parley::simulate {
namespace {

/// Lists the words that a pattern can write in a number of places.
class WordLister {
public:
  /// Whether the class may write the symbol in that place.
  using Writes = llvm::function_ref<bool(const LetterClass &, size_t place, SymbolId)>;

  WordLister(const Pattern &pattern, const Vocabulary &vocabulary, Budget &budget)
      : matcher(pattern), vocabulary(vocabulary), budget(budget) {}

  /// The first `limit` of them, in the order of the symbols.
  std::vector<Configuration> list(size_t length, Writes writes, size_t limit) {
    std::vector<Configuration> words;
    for (std::vector<Configuration> pending = {{}}; !pending.empty() && words.size() < limit;) {
      Configuration prefix = std::move(pending.back());
      pending.pop_back();
      if (!begins(prefix, length, writes))
        continue;
      if (prefix.size() == length) {
        words.push_back(std::move(prefix));
        continue;
      }
      for (size_t symbol = vocabulary.symbols.size(); symbol-- > 0;)
        pending.emplace_back(prefix).emplace_back(symbol);
    }
    return words;
  }

private:
  bool begins(const Configuration &prefix, size_t length, Writes writes) {
    budget.check();
    return matcher.matches(length, [&](const LetterClass &letters, size_t place) {
      auto isWritten = [&](SymbolId symbol) { return writes(letters, place, symbol); };
      return place < prefix.size() ? isWritten(prefix[place])
                                   : llvm::any_of(vocabulary.symbols.ids(), isWritten);
    });
  }

  networks::WordMatcher matcher;
  const Vocabulary &vocabulary;
  Budget &budget;
};

class NetworkSimulation final : public Simulation {
public:
  NetworkSimulation(const Network &network, Steps &steps, Budget &budget)
      : network(network), steps(steps), vocabulary(steps.vocabulary), budget(budget),
        interpreter(network, vocabulary, budget) {
    for (SymbolId symbol : vocabulary.symbols.ids())
      symbolByName[vocabulary.symbols[symbol].name] = symbol;
  }

  size_t take(llvm::ArrayRef<Letter> letters) override {
    return llvm::find_if_not(letters, [&](Letter letter) { return takeOne(letter); }) -
           letters.begin();
  }

  std::vector<Letter> enabled() override {
    offers.clear();
    isListCut = false;
    if (!current)
      offerStarts();
    else
      for (const Rule &rule : network.rules)
        offerSuccessors(rule, *current);
    return {offers.begin(), offers.end()};
  }

  /// A network has no end, so its run may stop anywhere.
  bool isComplete() override { return current.has_value(); }
  bool hasOtherSteps() const override { return true; }
  bool listsOnlySome() const override { return isListCut; }

private:
  using Words = llvm::ArrayRef<llvm::StringRef>;

  std::optional<Configuration> readConfiguration(Words words) const {
    Configuration configuration;
    if (words == Words({"(", ")"}))
      return configuration;
    for (llvm::StringRef word : words)
      if (!configuration.emplace_back(symbolByName.lookup(word)))
        return std::nullopt;
    return configuration;
  }

  bool leadsTo(Words title, const Configuration &target) {
    if (!current)
      return title == Words("start") && interpreter.match(network.start, target);
    for (auto [index, rule] : llvm::enumerate(network.rules))
      if (title == Words(wordsOf(rule.title(vocabulary))))
        for (const Configuration &turn : interpreter.turnsOf(target))
          if (interpreter.leadsTo(index, *current, turn))
            return true;
    return false;
  }

  bool takeOne(Letter letter) {
    std::string line = steps.spell(letter);
    llvm::SmallVector<llvm::StringRef> words = wordsOf(line);
    size_t colon = llvm::find(words, ":") - words.begin();
    if (colon == words.size())
      return false;
    std::optional<Configuration> target = readConfiguration(Words(words).drop_front(colon + 1));
    if (!target || !leadsTo(Words(words).take_front(colon), *target))
      return false;
    current = std::move(target);
    return true;
  }

  void offer(const std::string &title, Loc loc, const Configuration &target) {
    offers.insert(steps.letterOf({.loc = loc, .text = title + ": " + spell(target, vocabulary)}));
  }

  /// There are usually infinitely many, so it offers a few of each of the smallest sizes.
  void offerStarts() {
    constexpr size_t sizes = 8;
    constexpr size_t perSize = 4;
    auto writes = [](const LetterClass &letters, size_t, SymbolId symbol) {
      return letters.matches(symbol);
    };
    WordLister lister(network.start, vocabulary, budget);
    // If there is a longer word, there is one that is at most this much longer.
    size_t stateCount = toNfa(network.start).size();
    size_t sizesFound = 0;
    for (size_t size = 0, largest = 0; size <= largest + stateCount; ++size) {
      std::vector<Configuration> words = lister.list(size, writes, perSize + 1);
      if (words.empty())
        continue;
      isListCut |= words.size() > perSize || sizesFound == sizes;
      if (sizesFound++ == sizes)
        return;
      largest = size;
      for (const Configuration &word : llvm::ArrayRef(words).take_front(perSize))
        offer("start", network.startLoc, word);
    }
  }

  void offerSuccessors(const Rule &rule, const Configuration &from) {
    std::string title = rule.title(vocabulary);
    if (!rule.step) {
      for (const Configuration &target : interpreter.successors(rule, from))
        offer(title, rule.loc, target);
      return;
    }
    constexpr size_t perStep = 1000;
    WordLister lister(*rule.step, vocabulary, budget);
    for (auto [shift, turn] : llvm::enumerate(interpreter.turnsOf(from))) {
      auto writes = [&](const LetterClass &letters, size_t place, SymbolId symbol) {
        return networks::rewrites(letters, turn[place], symbol);
      };
      std::vector<Configuration> targets = lister.list(from.size(), writes, perStep + 1);
      isListCut |= targets.size() > perStep;
      for (Configuration &target : llvm::MutableArrayRef(targets).take_front(perStep)) {
        std::rotate(target.rbegin(), target.rbegin() + shift, target.rend());
        offer(title, rule.loc, target);
      }
    }
  }

  const Network &network;
  Steps &steps;
  const Vocabulary &vocabulary;
  Budget &budget;
  networks::NetworkInterpreter interpreter;
  llvm::StringMap<SymbolId> symbolByName;
  std::optional<Configuration> current;
  llvm::SetVector<Letter> offers;
  bool isListCut = false;
};

} // namespace

std::unique_ptr<Simulation> simulateNetwork(const Network &network, Steps &steps, Budget &budget) {
  return std::make_unique<NetworkSimulation>(network, steps, budget);
}

} // namespace parley::simulate
