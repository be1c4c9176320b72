// Compares closures and verdicts on networks with a search of all short configurations.

#include "Words.h"
#include "backend/draw/nodes/Abstraction.h"
#include "backend/networks/evidence/Invariant.h"
#include "backend/networks/search/Abstract.h"
#include "backend/networks/search/Exact.h"
#include "backend/networks/search/Learn.h"
#include "backend/networks/search/Portfolio.h"
#include "test/support/Examine.h"
#include "test/support/Laws.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

#include <map>

namespace parley::test {
namespace {

constexpr size_t longest = 5;
constexpr uint64_t allowance = 200'000;

/// In the words of a step, a letter stands for a pair of symbols.
char pairOf(size_t before, size_t after) { return char('0' + before * 8 + after); }

std::string spaced(const std::string &word) {
  std::string letters = " ()";
  for (char letter : word)
    letters += {' ', letter};
  return letters;
}

using Rule = std::pair<std::string, std::string>;

std::string ruleText(const Rule &rule) {
  return "rule" + spaced(rule.first) + " ->" + spaced(rule.second) + ";";
}

struct PlainNetwork {
  bool isRing = false;
  Sample start;
  std::vector<Rule> rules;
  std::optional<Sample> step;

  std::string text() const {
    std::string source = (isRing ? "ring N { start " : "line N { start ") + start.text + ";\n";
    for (const Rule &rule : rules)
      source += ruleText(rule) + "\n";
    return source + (step ? "step " + step->text + ";\n" : "") + "}\n";
  }

  /// Without the rules that the shrinker has taken from its text.
  PlainNetwork shrunkTo(llvm::StringRef source) const {
    PlainNetwork rest = *this;
    llvm::erase_if(rest.rules, [&](const Rule &rule) { return !source.contains(ruleText(rule)); });
    if (!source.contains("step "))
      rest.step.reset();
    return rest;
  }

  Words turns(const Words &words) const { return isRing ? withRotations(words) : words; }

  Words successors(const std::string &configuration) const {
    Words result;
    for (const std::string &word : turns({configuration})) {
      for (const auto &[left, right] : rules)
        for (size_t at = word.find(left); at != std::string::npos; at = word.find(left, at + 1))
          result.insert(std::string(word).replace(at, left.size(), right));
      if (!step)
        continue;
      for (const std::string &pairs : step->words) {
        std::string before;
        std::string after;
        for (char pair : pairs) {
          before += char('a' + (pair - '0') / 8);
          after += char('a' + (pair - '0') % 8);
        }
        if (before == word)
          result.insert(after);
      }
    }
    return turns(result);
  }

  /// With the fewest steps to each, by runs that stay within `size` cells.
  std::map<std::string, size_t> reachable(size_t size) const {
    std::map<std::string, size_t> distances;
    Words layer = turns(start.words);
    for (size_t steps = 0; !layer.empty(); ++steps) {
      Words next;
      for (const std::string &word : layer)
        if (word.size() <= size && distances.emplace(word, steps).second)
          next.merge(successors(word));
      layer = std::move(next);
    }
    return distances;
  }

  Words reachableWords() const {
    Words words;
    for (const auto &[word, steps] : reachable(longest))
      words.insert(word);
    return words;
  }
};

std::string randomWord(Random &random, size_t symbols, size_t length) {
  std::string word;
  while (word.size() < length)
    word += char('a' + random.below(symbols));
  return word;
}

Sample randomStep(Random &random, size_t symbols) {
  std::vector<Sample> classes;
  for (int count = 0; count < 4; ++count) {
    size_t before = random.below(symbols);
    size_t after = random.below(symbols);
    classes.push_back({{char('a' + before), '/', char('a' + after)}, {{pairOf(before, after)}}});
  }
  Sample &keep = classes.emplace_back(Sample{"."});
  for (size_t symbol = 0; symbol < symbols; ++symbol)
    keep.words.insert({pairOf(symbol, symbol)});
  return PatternGenerator(random, classes, longest).product(3);
}

PlainNetwork randomNetwork(Random &random, size_t symbols, bool keepsLength) {
  PatternGenerator generator(random, symbolClasses(symbols), longest);
  PlainNetwork network = {random.percent(50),
                          random.percent(70) ? generator.product(3) : generator.any(2)};
  for (unsigned count = random.between(1, 3); count > 0; --count) {
    std::string left = randomWord(random, symbols, random.between(keepsLength, 3));
    size_t length = keepsLength ? left.size() : random.below(4);
    network.rules.emplace_back(left, randomWord(random, symbols, length));
  }
  if (random.percent(40))
    network.step = randomStep(random, symbols);
  return network;
}

TEST(Networks, AbstractGraphsHoldWhatIsReachable) {
  constexpr size_t symbolCount = 3;
  for (uint64_t seed : seeds(25)) {
    Random random(seed);
    PlainNetwork network = randomNetwork(random, symbolCount, true);
    SCOPED_TRACE(network.text());
    Model model(declareSymbols(symbolCount) + network.text());
    Query query = model.query();
    networks::Alphabet symbols(query.vocabulary(), query.budget);
    draw::Abstraction graph =
        draw::abstractionOf(model.module()[model.object("N")].as<Network>(), symbols, query.budget);

    std::vector<Words> sets;
    Words covered;
    for (const Dfa &set : graph.sets)
      covered.merge(
          Words(sets.emplace_back(wordsOf(symbols.toPattern(set), symbolCount, longest))));
    // By set: all that the graph says can come next.
    std::vector<Words> onward(sets.size());
    Words reachable = network.reachableWords();
    for (const auto &[from, to, rules, repeats] : graph.transitions) {
      EXPECT_TRUE(!to || !repeats || std::ranges::includes(sets[*to], sets[from]));
      onward[from].merge(Words(to && !repeats ? sets[*to] : reachable));
    }
    for (auto [set, next] : llvm::zip_equal(sets, onward))
      for (const std::string &word : set)
        EXPECT_TRUE(std::ranges::includes(next, network.successors(word))) << word;
    if (llvm::all_of(graph.transitions, [](const auto &transition) { return transition.to; }))
      EXPECT_EQ(covered, reachable);
    else
      EXPECT_TRUE(std::ranges::includes(reachable, covered));
  }
}

TEST(Networks, ClosuresUnderSwaps) {
  for (uint64_t seed : seeds(150)) {
    Random random(seed);
    size_t symbols = random.between(2, 4);
    PatternGenerator generator(random, symbolClasses(symbols), longest);
    PlainNetwork network = {random.percent(50), generator.product(random.between(1, 5))};
    for (unsigned count = random.between(1, 2 * symbols); count > 0; --count) {
      std::string pair = randomWord(random, symbols, 2);
      network.rules.emplace_back(pair, std::string(pair.rbegin(), pair.rend()));
    }
    examine(seed, declareSymbols(symbols), network.text(), [&](const std::string &text) {
      Model model(text);
      EXPECT_EQ(wordsOf(model, "reachable(N)", longest), network.shrunkTo(text).reachableWords());
      EXPECT_EQ(model.check("alphabetic(reachable(N))").verdict, Verdict::Holds);
    });
  }
}

/// A short word may need a run through long ones, which only a replayed witness can show.
void expectReachable(Words words, const PlainNetwork &network, Model &model) {
  for (const std::string &word : network.reachableWords())
    EXPECT_EQ(words.erase(word), 1U) << word;
  if (words.empty())
    return;
  for (const std::string &word : {*words.begin(), *words.rbegin()})
    EXPECT_EQ(model.check("never(N, (" + spaced(word) + "))").verdict, Verdict::Fails) << word;
}

/// Gives the number of methods that found a set.
size_t compareReachableSets(const std::string &text, const PlainNetwork &plain) {
  using namespace networks;
  Model model(text);
  const auto &network = model.module()[model.object("N")].as<Network>();
  Budget &budget = model.query().budget;
  Alphabet symbols(model.module().vocabulary, budget);
  Rewriting rewriting = toRewriting(network, symbols, budget);
  Accelerator accelerator(network, rewriting, symbols, budget);
  auto accelerate = [&](Effort &effort) { return std::optional(accelerator.reachableSet(effort)); };
  auto learn = [&](Effort &effort) {
    return std::optional(learnReachableSet(rewriting, accelerator, effort));
  };
  size_t found = 0;
  for (const std::optional<Dfa> &set :
       {withinEffort(budget, allowance, accelerate), withinEffort(budget, allowance, learn)}) {
    if (!set)
      continue;
    ++found;
    Words words = plain.turns(wordsOf(symbols.toPattern(*set), 3, longest));
    if (rewriting.step.canShrink())
      expectReachable(words, plain, model);
    else
      EXPECT_EQ(words, plain.reachableWords());
  }
  return found;
}

TEST(Networks, ReachableSetsByAccelerationAndByLearning) {
  size_t found = 0;
  for (uint64_t seed : seeds(90)) {
    Random random(seed);
    PlainNetwork whole = randomNetwork(random, 3, seed % 3 != 0);
    examine(seed, declareSymbols(3), whole.text(), [&](const std::string &text) {
      size_t sets = compareReachableSets(text, whole.shrunkTo(text));
      found += sets;
      if (sets == 0)
        leaveOut();
    });
  }
  EXPECT_VARIETY(found > 0);
}

/// The most cells in a step of the witness.
size_t sizeOf(const Witness &witness) {
  size_t size = 0;
  for (const Step &step : witness.steps)
    size = std::max<size_t>(
        size, llvm::count_if(llvm::StringRef(step.text).rsplit(':').second, llvm::isAlpha));
  return size;
}

void expectSmallestFailure(const Outcome &outcome, const PlainNetwork &network,
                           llvm::function_ref<bool(const std::string &)> isBad) {
  for (size_t size = 0; size <= longest; ++size) {
    size_t fewest = SIZE_MAX;
    for (const auto &[word, steps] : network.reachable(size))
      if (isBad(word))
        fewest = std::min(fewest, steps);
    if (fewest == SIZE_MAX)
      continue;
    ASSERT_EQ(outcome.verdict, Verdict::Fails);
    EXPECT_EQ(sizeOf(*outcome.witness), size);
    EXPECT_EQ(outcome.witness->steps.size(), fewest + 1);
    return;
  }
  EXPECT_TRUE(outcome.verdict != Verdict::Fails || sizeOf(*outcome.witness) > longest);
}

TEST(Networks, VerdictsAndSmallestWitnesses) {
  std::map<Verdict, size_t> verdicts;
  for (uint64_t seed : seeds(200)) {
    Random random(seed);
    PlainNetwork whole = randomNetwork(random, 3, seed % 3 != 0);
    Sample bad = PatternGenerator(random, symbolClasses(3), longest).product(5);
    std::string fixed = declareSymbols(3) + "pattern Bad = " + bad.text + ";\n";
    examine(seed, fixed, whole.text(), [&](const std::string &text) {
      Model model(text);
      PlainNetwork network = whole.shrunkTo(text);
      Outcome never = model.check("never(N, Bad)");
      ++verdicts[never.verdict];
      expectSmallestFailure(never, network,
                            [&](const auto &word) { return bad.words.contains(word); });
      expectSmallestFailure(model.check("deadlock_free(N)"), network,
                            [&](const auto &word) { return network.successors(word).empty(); });
    });
  }
  EXPECT_VARIETY(verdicts[Verdict::Holds] > 20 * verdicts[Verdict::Unknown]);
  EXPECT_VARIETY(verdicts[Verdict::Fails] > 0);
}

TEST(Laws, HoldOfNetworksAndPatterns) {
  for (uint64_t seed : seeds(30)) {
    Random random(seed);
    std::string text = declareSymbols(3) + randomNetwork(random, 3, seed % 3 != 0).text();
    PatternGenerator generator(random, symbolClasses(3), /*longest=*/1);
    text += "pattern P = " + generator.product(4).text + ";\n";
    text += "pattern Q = " + generator.any(3).text + ";\n";
    text += "assert never(N, P); assert deadlock_free(N); assert alphabetic(Q);"
            "assert included(Q, rotations(P)); assert disjoint(P, Q);";
    examineLaws(seed, text);
  }
}

/// The portfolio hides a method that is wrong whenever an earlier one answers first.
TEST(Networks, EachMethodAlone) {
  using namespace networks;
  for (uint64_t seed : seeds(100)) {
    Random random(seed);
    PlainNetwork plain = randomNetwork(random, 3, seed % 3 != 0);
    plain.isRing = false;
    Sample bad = PatternGenerator(random, symbolClasses(3), longest).product(5);
    SCOPED_TRACE(plain.text() + bad.text);
    Model model(declareSymbols(3) + plain.text() + "pattern Bad = " + bad.text + ";");
    const auto &network = model.module()[model.object("N")].as<Network>();
    const auto &pattern = model.module()[model.object("Bad")].as<Pattern>();
    const Vocabulary &vocabulary = model.module().vocabulary;
    Budget budget;
    Alphabet symbols(vocabulary, budget);
    Question question = {toRewriting(network, symbols, budget), symbols.toNfa(pattern)};
    SizeSearch sizes(question, budget);
    auto learn = [&](Effort &effort) { return learnInvariant(sizes, 2, effort); };
    auto abstract = [&](Effort &effort) {
      return std::optional(abstractAndRefine(question, effort));
    };
    for (const std::optional<Answer> &answer :
         {withinEffort(budget, allowance, learn), withinEffort(budget, allowance, abstract)}) {
      if (answer && answer->invariant)
        EXPECT_TRUE(isInvariant(*answer->invariant, network, vocabulary, budget) &&
                    !hasMatch(*answer->invariant, pattern, vocabulary, budget));
      else
        EXPECT_TRUE(!answer || model.check("never(N, Bad)").verdict == Verdict::Fails);
    }
  }
}

TEST(Networks, ASearchThatCannotConvergeSaysHowFarItGot) {
  using namespace networks;
  // Cancelling an a against a b never leaves an a over, but only counting can show that.
  Model model(R"(symbol a, b, x;
                 line N { start (a b)+; rule a b -> x x;
                          rule a b -> b a; rule b a -> a b; rule a x -> x a; rule b x -> x b; }
                 pattern Bad = x* a [a, x]*;)");
  const auto &network = model.module()[model.object("N")].as<Network>();
  Budget budget;
  Alphabet symbols(model.module().vocabulary, budget);
  Question question = {toRewriting(network, symbols, budget),
                       symbols.toNfa(model.module()[model.object("Bad")].as<Pattern>())};
  try {
    settle(question, Accelerator(network, question, symbols, budget), budget, /*rounds=*/2);
    FAIL() << "the search gave an answer";
  } catch (const Undecided &undecided) {
    llvm::StringRef reason = undecided.what();
    EXPECT_TRUE(reason.consume_front("no invariant was found; the property holds up to "));
    EXPECT_GE(std::stoi(reason.str()), 6);
  }
}

TEST(Networks, TheCheckerRefusesFalseInvariants) {
  Model model(R"(symbol a, b;
                 line Swap { start b a*; rule b a -> a b; }
                 line Step { start b a*; step a* b/a a/b a*; }
                 ring Still { start b a*; }
                 line LaterRule { start b a*; rule a a -> a; rule a -> b; }
                 line Insertion { start b a*; rule () -> b; }
                 ring Wrapping { start b a*; rule b a -> a b; }
                 pattern Anywhere = a* b a*;
                 pattern Early = a? b a*;
                 pattern Late = a+ b a*;
                 pattern Last = a+ b;
                 pattern NotLast = a* b a+;)");
  Budget budget;
  const Vocabulary &vocabulary = model.module().vocabulary;
  auto setOf = [&](llvm::StringRef pattern) {
    Nfa nfa = networks::Alphabet(vocabulary, budget)
                  .toNfa(model.module()[model.object(pattern)].as<Pattern>());
    return Effort(budget).minimize(nfa);
  };
  const auto &late = model.module()[model.object("Late")].as<Pattern>();
  EXPECT_TRUE(networks::hasMatch(setOf("Anywhere"), late, vocabulary, budget));
  for (llvm::StringRef name : {"Swap", "Step", "Still"}) {
    const auto &network = model.module()[model.object(name)].as<Network>();
    EXPECT_TRUE(networks::isInvariant(setOf("Anywhere"), network, vocabulary, budget));
    EXPECT_FALSE(networks::isInvariant(setOf("Early"), network, vocabulary, budget));
    EXPECT_FALSE(networks::isInvariant(setOf("Late"), network, vocabulary, budget));
    EXPECT_EQ(networks::canAlwaysMove(setOf("NotLast"), network, vocabulary, budget),
              name != "Still");
    EXPECT_FALSE(networks::canAlwaysMove(setOf("Anywhere"), network, vocabulary, budget));
  }
  auto networkOf = [&](llvm::StringRef name) -> const Network & {
    return model.module()[model.object(name)].as<Network>();
  };
  for (llvm::StringRef name : {"LaterRule", "Insertion"})
    EXPECT_FALSE(networks::isInvariant(setOf("Anywhere"), networkOf(name), vocabulary, budget));
  EXPECT_FALSE(networks::canAlwaysMove(setOf("Last"), networkOf("Swap"), vocabulary, budget));
  EXPECT_TRUE(networks::canAlwaysMove(setOf("Last"), networkOf("Wrapping"), vocabulary, budget));
}

} // namespace
} // namespace parley::test
