#include "Twin.h"
#include "test/support/Examine.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

/// `isBad` says whether a run refutes the claim.
void compare(const Twin &twin, std::string claim, llvm::function_ref<bool(const Events &)> isBad,
             Tally &tally) {
  if (twin.within)
    claim += " within " + std::to_string(*twin.within);
  SCOPED_TRACE("assert " + claim + ";");
  Outcome outcome = twin.model.check(claim);
  if (twin.mayBeUnknown && outcome.verdict == Verdict::Unknown)
    return;
  bool isRefuted = llvm::any_of(twin.runs, isBad);
  ASSERT_NE(outcome.verdict, Verdict::Unknown) << outcome.message;
  if (outcome.verdict == Verdict::Holds) {
    ++tally.holds;
    EXPECT_FALSE(isRefuted);
    return;
  }

  ++tally.fails;
  ASSERT_TRUE(outcome.witness);
  Events witness;
  for (const Step &step : outcome.witness->steps)
    if (step.event)
      witness.push_back(step.event);
  if (twin.isWhole || witness.size() <= longestRun) {
    EXPECT_TRUE(isRefuted);
    EXPECT_TRUE(isBad(witness));
  }
}

} // namespace

void Tally::expectBothVerdicts() const {
  EXPECT_VARIETY(20 * holds > fails);
  EXPECT_VARIETY(20 * fails > holds);
}

void Twin::compareFormula(Random &random, const Events &alphabet, Tally &tally) const {
  const Vocabulary &vocabulary = model.module().vocabulary;
  RandomFormula formula = randomFormula(random, alphabet, vocabulary);
  // Each is the other's negation, so one that fails at once does not waste the formula.
  for (bool negated : {false, true}) {
    auto isBad = [&](const Events &run) {
      return formula.holdsOf(Scene(run, vocabulary)) == negated;
    };
    std::string text = negated ? "not (" + formula.text + ")" : formula.text;
    compare(*this, "satisfies(M, " + text + ")", isBad, tally);
  }
}

void Twin::comparePattern(Random &random, const Events &alphabet, bool longLoops,
                          Tally &tally) const {
  RandomPattern pattern = randomPattern(random, alphabet, model.module().vocabulary, longLoops);
  auto isBad = [&](const Events &run) { return pattern.matches(run); };
  compare(*this, "never(M, " + pattern.text + ")", isBad, tally);
}

} // namespace parley::test
