// Compares the checks on patterns with sets of short words.

#include "Words.h"
#include "backend/networks/patterns/Alphabet.h"
#include "backend/networks/patterns/Simplify.h"
#include "test/support/Examine.h"

#include <gtest/gtest.h>

#include <numeric>

namespace parley::test {
namespace {

Words commonTo(const Words &left, const Words &right) {
  Words common;
  std::ranges::set_intersection(left, right, std::inserter(common, common.end()));
  return common;
}

/// A short word settles the check. Otherwise only a long one can.
void expectVerdict(const Outcome &outcome, bool hasShortWitness, size_t longest) {
  if (hasShortWitness)
    EXPECT_EQ(outcome.verdict, Verdict::Fails);
  else
    EXPECT_TRUE(outcome.verdict == Verdict::Holds || outcome.witness->steps.size() > longest);
}

void compareChecks(Model &model, const Sample &first, const Sample &second, size_t longest) {
  Words common = commonTo(first.words, second.words);
  expectVerdict(model.check("included(P, Q)"), common != first.words, longest);
  expectVerdict(model.check("equal(P, Q)"), first.words != second.words, longest);
  expectVerdict(model.check("disjoint(P, Q)"), !common.empty(), longest);
}

std::string declare(const Sample &first, const Sample &second) {
  return "pattern P = " + first.text + ";\npattern Q = " + second.text + ";\n";
}

TEST(Patterns, OverSymbols) {
  constexpr size_t longest = 5;
  for (uint64_t seed : seeds(120)) {
    Random random(seed);
    PatternGenerator generator(random, symbolClasses(3), longest);
    Sample first = seed % 2 ? generator.any(3) : generator.product(4);
    Sample second = seed % 2 ? generator.any(3) : generator.product(4);
    SCOPED_TRACE(declare(first, second));
    Model model(declareSymbols(3) + declare(first, second));
    compareChecks(model, first, second, longest);
    EXPECT_EQ(wordsOf(model, "intersection(P, Q)", longest), commonTo(first.words, second.words));
    EXPECT_EQ(wordsOf(model, "rotations(P)", longest), withRotations(first.words));
    Model shown(model.show("P"));
    EXPECT_EQ(wordsOf(shown, "P", longest), first.words);
  }
}

constexpr const char *eventDeclarations = "process S, W[2]; message M(v: 0..2); action t;\n";

/// The words of an event, with `_` for a peer or value that it lacks.
struct PlainEvent {
  std::string process, verb, value, peer;
};

std::vector<PlainEvent> allEvents() {
  std::vector<PlainEvent> events;
  for (std::string process : {"S", "W[0]", "W[1]"}) {
    events.push_back({process, "does", "_", "_"});
    for (std::string peer : {"S", "W[0]", "W[1]"})
      for (const char *verb : {"sends", "receives"})
        for (const char *value : {"0", "1", "2"})
          if (peer != process)
            events.push_back({process, verb, value, peer});
  }
  return events;
}

bool fits(const std::string &wanted, const std::string &found) {
  return wanted == "_" || wanted == found || (wanted == "W[_]" && found[0] == 'W');
}

Sample randomEventClass(Random &random, const std::vector<PlainEvent> &events) {
  bool negated = random.percent(40);
  std::string text = negated ? "[not " : "[";
  std::vector<bool> listed(events.size());
  for (unsigned count = random.between(1, 2); count > 0; --count) {
    PlainEvent item = {random.pick({"_", "S", "W[_]", "W[1]"}),
                       random.pick({"_", "does", "sends", "receives"}), "_", "_"};
    if (item.verb == "_" || item.verb == "does") {
      text += item.verb == "_" ? "on " + item.process : item.process + " does t";
    } else {
      item.value = random.pick({"_", "1"});
      item.peer = random.pick({"_", "S", "W[_]", "W[0]"});
      text += item.process + " " + item.verb + " M(" + item.value + ")" +
              (item.verb == "sends" ? " to " : " from ") + item.peer;
    }
    text += count > 1 ? ", " : "]";
    for (auto [index, event] : llvm::enumerate(events))
      if (fits(item.process, event.process) && fits(item.verb, event.verb) &&
          fits(item.value, event.value) && fits(item.peer, event.peer))
        listed[index] = true;
  }
  Sample sample = {text};
  for (size_t index = 0; index < events.size(); ++index)
    if (listed[index] != negated)
      sample.words.insert(std::string(1, '0' + index));
  return sample;
}

Words eventWordsOf(Model &model, llvm::StringRef expression, size_t longest) {
  Vocabulary &vocabulary = model.module().vocabulary;
  auto processOf = [&](const std::string &name) {
    return *llvm::find_if(vocabulary.processes.ids(),
                          [&](ProcessId process) { return vocabulary.spell(process) == name; });
  };
  std::string letters;
  std::vector<EventId> ids;
  for (const PlainEvent &event : allEvents()) {
    letters += char('0' + ids.size());
    ProcessId process = processOf(event.process);
    if (event.verb == "does") {
      ids.push_back(vocabulary.action(
          process, vocabulary.label(vocabulary.findSignal(Signal::Kind::Action, "t"))));
      continue;
    }
    LabelId label =
        vocabulary.label(vocabulary.findSignal(Signal::Kind::Message, "M"), std::stoi(event.value));
    ids.push_back(event.verb == "sends"
                      ? vocabulary.send(process, label, processOf(event.peer))
                      : vocabulary.receive(process, label, processOf(event.peer)));
  }
  return wordsOf(model.module()[model.object(expression)].as<Pattern>(), letters, longest,
                 [&](const LetterClass &letterClass, char letter) {
                   return letterClass.matches(ids[letter - '0'], vocabulary);
                 });
}

TEST(Patterns, OverEvents) {
  constexpr size_t longest = 2;
  std::vector<PlainEvent> events = allEvents();
  for (uint64_t seed : seeds(40)) {
    Random random(seed);
    std::vector<Sample> classes(4);
    for (Sample &letterClass : classes)
      letterClass = randomEventClass(random, events);
    PatternGenerator generator(random, classes, longest);
    Sample first = generator.any(random.below(3));
    Sample second = generator.any(random.below(3));
    SCOPED_TRACE(declare(first, second));
    Model model(eventDeclarations + declare(first, second) + "let Both = intersection(P, Q);");
    compareChecks(model, first, second, longest);
    Model shown(model.show("Both"));
    EXPECT_EQ(eventWordsOf(shown, "Both", longest), commonTo(first.words, second.words));
  }
}

using Map = std::vector<State>;

/// The transition monoid. Each element comes with the set of its word's letters.
std::set<std::pair<unsigned, Map>> monoidOf(const Nfa &dfa, size_t letterCount) {
  State sink = dfa.size();
  Map identity(sink + 1);
  std::iota(identity.begin(), identity.end(), 0);
  std::set<std::pair<unsigned, Map>> elements;
  std::vector<std::pair<unsigned, Map>> pending = {{0, identity}};
  while (!pending.empty()) {
    auto [letters, map] = pending.back();
    pending.pop_back();
    if (!elements.emplace(letters, map).second)
      continue;
    for (Letter letter = 0; letter < letterCount; ++letter) {
      pending.emplace_back(letters | 1 << letter, map);
      for (State &state : pending.back().second)
        state = state == sink || movesOn(dfa, state, letter).empty()
                    ? sink
                    : movesOn(dfa, state, letter).front().target;
    }
  }
  return elements;
}

/// The condition in the proof of the paper's theorem 3, tried on the whole transition monoid: for
/// an idempotent x and a y with the same letters, x y x is accepted wherever x is.
bool isAlphabeticByMonoid(const Nfa &dfa, size_t letterCount) {
  State sink = dfa.size();
  std::set<std::pair<unsigned, Map>> elements = monoidOf(dfa, letterCount);
  auto accepts = [&](State state) { return state != sink && dfa.states[state].accepting; };
  std::set<std::pair<State, State>> mustInclude;
  for (const auto &[letters, x] : elements)
    if (llvm::all_of(x, [&](State state) { return x[state] == state; }))
      for (const auto &[others, y] : elements)
        for (State state : others == letters ? x : Map())
          mustInclude.emplace(state, x[y[state]]);
  for (auto [part, whole] : mustInclude)
    for (const auto &[letters, suffix] : elements)
      if (accepts(suffix[part]) && !accepts(suffix[whole]))
        return false;
  return true;
}

TEST(Patterns, AlphabeticOnesBecomeProducts) {
  constexpr size_t longest = 5;
  std::set<bool> verdicts;
  for (uint64_t seed : seeds(200)) {
    Random random(seed);
    size_t symbols = random.between(2, 3);
    Sample sample = PatternGenerator(random, symbolClasses(symbols), longest).any(4);
    SCOPED_TRACE(sample.text);
    Model model(declareSymbols(symbols) + "pattern P = " + sample.text + ";");
    const Vocabulary &vocabulary = model.module().vocabulary;
    const auto &pattern = model.module()[model.object("P")].as<Pattern>();
    Budget budget;
    Effort effort(budget);
    networks::Alphabet alphabet(vocabulary, budget);
    Nfa dfa = effort.minimize(alphabet.toNfa(pattern));
    if (dfa.size() > 12) {
      leaveOut();
      continue;
    }
    bool isAlphabetic = isAlphabeticByMonoid(dfa, symbols);
    verdicts.insert(isAlphabetic);
    EXPECT_EQ(model.check("alphabetic(P)").verdict == Verdict::Holds, isAlphabetic);
    Pattern simple = simplified(alphabet.toPattern(dfa), vocabulary, budget);
    EXPECT_EQ(alphabet.toApc(simple, effort).has_value(), isAlphabetic);
    EXPECT_TRUE(isSame(effort.minimize(alphabet.toNfa(simple)), dfa));
  }
  EXPECT_VARIETY(verdicts.size() == 2);
}

} // namespace
} // namespace parley::test
