// `satisfies` and `never` on random systems.

#include "Twin.h"
#include "backend/automata/Minimize.h"
#include "backend/logic/Schedules.h"
#include "test/support/Examine.h"
#include "test/support/NaiveSystem.h"
#include "test/support/RandomSystem.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

/// Lists the short words of a deterministic automaton. False if there are too many.
bool listWords(const Nfa &dfa, State state, Events &word, Twin &twin) {
  constexpr size_t mostWords = 400;
  if (dfa.states[state].accepting)
    twin.runs.push_back(word);
  if (word.size() == longestRun) {
    twin.isWhole = twin.isWhole && dfa.states[state].moves.empty();
    return twin.runs.size() <= mostWords;
  }
  return llvm::all_of(dfa.states[state].moves, [&](Move move) {
    word.emplace_back(move.letter);
    bool areFew = listWords(dfa, move.target, word, twin);
    word.pop_back();
    return areFew;
  });
}

SystemKnobs usualKnobs(uint64_t seed, Random &random) {
  SystemKnobs knobs = SystemKnobs::finite(seed);
  if (random.percent(50))
    knobs = {.processes = random.between(2, 3), .size = 3, .tags = knobs.tags};
  knobs.errors = knobs.looseLocks = false;
  return knobs;
}

/// The tags decide which runs complete.
SystemKnobs taggedKnobs(uint64_t /*seed*/, Random &random) {
  return {.processes = random.between(2, 3),
          .size = 3,
          .tags = true,
          .perMessage = random.percent(50),
          .variables = true,
          .final = random.percent(30),
          .impatience = random.between(0, 60)};
}

void compareOn(const std::string &text, Random random, bool aboutFormulas, Tally &tally) {
  Model model(text);
  std::optional<int32_t> within;
  if (random.percent(60))
    within = random.between(1, 2);
  NaiveSystem naive(model.object("M"), model.query(), {.within = within, .states = 1500});
  if (!naive.exact || naive.hasRuntimeError())
    return leaveOut();

  Budget budget;
  Twin twin = {model, /*isWhole=*/true, within};
  Events word;
  if (!listWords(minimize(naive.runs(aboutFormulas), budget), Nfa::initial, word, twin) ||
      twin.runs.empty())
    return leaveOut();
  Events alphabet;
  llvm::BitVector events = logic::eventsOf(naive.runs(false), model.module().vocabulary);
  for (unsigned event : events.set_bits())
    alphabet.emplace_back(event);
  for (int round = 0; round < 3 && !alphabet.empty(); ++round) {
    if (aboutFormulas)
      twin.compareFormula(random, alphabet, tally);
    else
      twin.comparePattern(random, alphabet, within && round == 0, tally);
  }
}

void compareAll(size_t count, SystemKnobs (*makeKnobs)(uint64_t, Random &), bool aboutFormulas) {
  Tally tally;
  for (uint64_t seed : seeds(count)) {
    Random random(seed);
    examine(seed, "let M = S;\n", randomSystem(seed, makeKnobs(seed, random)),
            [&](const std::string &text) { compareOn(text, random, aboutFormulas, tally); });
  }
  tally.expectBothVerdicts();
}

TEST(Systems, FormulasAgreeWithEvaluation) { compareAll(250, usualKnobs, /*aboutFormulas=*/true); }

TEST(Systems, FormulasWithTags) { compareAll(100, taggedKnobs, /*aboutFormulas=*/true); }

TEST(Systems, PatternsAgreeWithEveryRun) { compareAll(250, usualKnobs, /*aboutFormulas=*/false); }

TEST(Systems, PatternsWithTags) { compareAll(100, taggedKnobs, /*aboutFormulas=*/false); }

} // namespace
} // namespace parley::test
