// Sentences, printed and compiled again, so that nothing knows where they come from.

#include "Samples.h"
#include "backend/logic/Reschedule.h"
#include "backend/logic/formulas/Evaluate.h"
#include "test/support/Examine.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

/// The formula must have the system's scenarios, as far as two messages in a channel can show.
void compareSentence(const std::string &file, std::optional<int> bound) {
  std::string sentence = bound ? "sentence(S, " + std::to_string(*bound) + ")" : "sentence(S)";
  std::string printed = shownAs("F", sentence, file);
  SCOPED_TRACE(printed);
  if (bound) {
    EXPECT_EQ(printed.find("->"), std::string::npos);
  }
  Model model(file + printed);
  int seen = std::max(2, bound.value_or(0));
  expectHolds(model, "equal(scenarios(F, " + std::to_string(seen) + ", S), scenarios(S, " +
                         std::to_string(bound.value_or(seen)) + "))");
  std::string wider = "satisfies(scenarios(S, 2), ";
  EXPECT_EQ(model.check(wider + "F)").verdict, model.check(wider + sentence + ")").verdict);
}

TEST(Sentence, HasTheScenariosOfItsSystem) {
  for (uint64_t seed : seeds(80))
    examine(seed, randomMachinesFile(seed),
            [](auto &text) { compareSentence(text, std::nullopt); });
}

TEST(Sentence, WithABoundHasThoseWithinIt) {
  for (uint64_t seed : seeds(60))
    examine(seed, randomMachinesFile(seed),
            [&](auto &text) { compareSentence(text, seed % 10 == 0 ? 0 : 1); });
}

TEST(Sentence, RulesOutCyclesOfFullChannels) {
  const std::string exchange = R"(process P, Q; message a; system S {
    process P { loop { choice { send a to Q; } or { receive a from Q; } } }
    process Q { loop { choice { send a to P; } or { receive a from P; } } } })";
  compareSentence(exchange, 1);
  compareSentence(exchange, 2);
  const std::string ring = R"(process P[3]; message a; system S { process P[i] {
    send a to P[(i + 1) % 3]; opt { send a to P[(i + 1) % 3]; }
    receive a from P[(i + 2) % 3]; opt { receive a from P[(i + 2) % 3]; } } })";
  compareSentence(ring, 1);
}

/// Some processes in a ring each send to the next before they receive, and a few more messages
/// pass.
Witness randomCrossing(Random &random, unsigned processes, unsigned bound, Vocabulary &vocabulary) {
  LabelId message = vocabulary.label(SignalId(0));
  Witness run;
  std::vector<EventId> receives;
  auto send = [&](unsigned from, unsigned to) {
    run.steps.push_back({.event = vocabulary.send(ProcessId(from), message, ProcessId(to))});
    receives.push_back(vocabulary.receive(ProcessId(to), message, ProcessId(from)));
  };
  auto receiveOne = [&] {
    auto chosen = receives.begin() + random.below(receives.size());
    run.steps.push_back({.event = *chosen});
    receives.erase(chosen);
  };
  unsigned length = random.between(2, processes);
  for (unsigned member = 0; member < length; ++member) {
    unsigned next = (member + 1) % length;
    bool isReversed = random.percent(20);
    for (unsigned count = isReversed ? 1 : bound + random.percent(90); count > 0; --count)
      send(isReversed ? next : member, isReversed ? member : next);
    if (random.percent(25))
      receiveOne();
  }
  while (!receives.empty())
    receiveOne();
  return run;
}

/// With five processes there are too many cycles of channels to list.
TEST(Sentence, OfAFreeSystemIsTrueOfTheBoundedScenarios) {
  for (auto [processes, bound] : {std::pair(3U, 1U), {3, 2}, {2, 3}, {4, 1}, {5, 1}}) {
    Model model("const N = " + std::to_string(processes) + R"(; process P[N]; message a;
      system S { process P[i] { loop {
        choice { receive a from P[_]; }
        or { choice for j in 1..N - 1 { send a to P[(i + j) % N]; } } } } })");
    const auto &sentence =
        model.module()[model.object("sentence(S, " + std::to_string(bound) + ")")].as<Formula>();
    Vocabulary &vocabulary = model.module().vocabulary;
    std::set<bool> truths;
    for (uint64_t seed : seeds(30)) {
      Random random(seed);
      Witness run = randomCrossing(random, processes, bound, vocabulary);
      bool isBounded = logic::reschedule(run, bound, vocabulary).has_value();
      truths.insert(isBounded);
      EXPECT_EQ(logic::evaluate(sentence, run, vocabulary, logic::Hints(), model.query().budget),
                isBounded)
          << processes << " processes, bound " << bound << ", seed " << seed;
    }
    EXPECT_VARIETY(truths.size() == 2);
  }
}

TEST(Sentence, CarriesTagsThroughEverySlot) {
  const std::string echo = R"(process P, Q; message a; action x(v: 0..1); system S {
    process P { loop { choice for v in 0..1 { do x(v); send a to Q with v; } } }
    process Q { loop { receive a from P with let v; do x(v); } } })";
  for (int bound : {1, 2, 3})
    compareSentence(echo, bound);
  compareSentence(echo, std::nullopt);
}

} // namespace
} // namespace parley::test
