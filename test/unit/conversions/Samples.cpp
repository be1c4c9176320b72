#include "Samples.h"

#include "backend/automata/Minimize.h"
#include "backend/graphs/GraphFacts.h"
#include "ir/pattern/Pattern.h"
#include "test/support/Charts.h"
#include "test/support/RandomSystem.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

void addWords(const Nfa &dfa, State state, Events &word, Words &words) {
  if (dfa.states[state].accepting)
    words.insert(word);
  if (word.size() == longestWord)
    return;
  for (Move move : dfa.states[state].moves) {
    word.emplace_back(move.letter);
    addWords(dfa, move.target, word, words);
    word.pop_back();
  }
}

} // namespace

Words shortWordsOf(const Nfa &nfa) {
  Budget budget;
  Events word;
  Words words;
  addWords(minimize(nfa, budget), Nfa::initial, word, words);
  return words;
}

Words reorder(const Words &runs, size_t bound, const Vocabulary &vocabulary) {
  Words schedules;
  for (const Events &run : runs)
    if (!schedules.contains(run))
      for (const Events &schedule : schedulesOf(run, bound, vocabulary))
        schedules.insert(schedule);
  return schedules;
}

Words shortRunsOf(Model &model, const std::string &graph) {
  return shortWordsOf(traceOf(model.object(graph), model.query()));
}

Words shortWordsOfPattern(Model &model, const std::string &pattern) {
  const Object &object = model.module()[model.object(pattern)];
  const Vocabulary &vocabulary = model.module().vocabulary;
  return shortWordsOf(expandClasses(object.as<Pattern>(), [&](const LetterClass &letters) {
    std::vector<Letter> events;
    for (EventId event : vocabulary.events.ids())
      if (letters.matches(event, vocabulary))
        events.push_back(event.index);
    return events;
  }));
}

std::string randomGraphFile(Random &random) {
  constexpr size_t longestText = 450;
  ChartOptions options = {.processes = random.between(2, 3),
                          .halves = 30,
                          .loops = 30,
                          .pars = 5,
                          .perMessage = random.percent(25)};
  while (true) {
    Chart chart =
        random.percent(70) ? randomChart(random, options) : randomGraph(random, options, 3);
    std::string file = options.declarations() + chart.text("G");
    if (file.size() <= longestText && Model(file).check("safe(G)").verdict == Verdict::Holds)
      return file;
  }
}

std::string randomMachinesFile(uint64_t seed) {
  Random random(seed);
  if (random.percent(50))
    return randomGraphFile(random) + "let S = projection(G);\n";
  return randomSystem(seed, {.processes = random.between(2, 3),
                             .size = 3,
                             .tags = random.percent(60),
                             .perMessage = random.percent(25),
                             .variables = random.percent(50),
                             .errors = random.percent(10),
                             .jumps = random.percent(30),
                             .final = random.percent(40),
                             .procedures = random.percent(20)});
}

void expectHolds(Model &model, const std::string &claim) {
  Outcome outcome = model.check(claim);
  EXPECT_EQ(outcome.verdict, Verdict::Holds) << claim << ": " << outcome.message;
}

std::string shownAs(const std::string &name, const std::string &expression,
                    const std::string &file) {
  std::string shown = Model(file + "let " + name + " = " + expression + ";\n").show(name);
  // An empty line ends the vocabulary, if the object needs any.
  size_t end = shown.find("\n\n");
  return end == std::string::npos ? shown : shown.substr(end);
}

} // namespace parley::test
