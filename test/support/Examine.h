// Runs a twin on one random model, shrinks the model if the twin fails, and keeps the counts that
// `./dev trust` prints.

#pragma once

#include "ir/support/Budget.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace parley::test {

/// Compiles the text first, and then compares, with gtest's assertions.
using Comparison = llvm::function_ref<void(const std::string &text)>;

/// Compares on `fixed + text`. If that fails or throws, the test fails with the smallest text that
/// does so at the same assertion. `fixed` has what the twin takes for granted, and is not shrunk.
///
/// With PARLEY_PATIENCE=MILLISECONDS, a model that takes more processor time is given up.
void examine(uint64_t seed, const std::string &fixed, const std::string &text, Comparison compare);

inline void examine(uint64_t seed, const std::string &text, Comparison compare) {
  examine(seed, "", text, compare);
}

/// Says that this seed's model is not compared, as when it is too large for brute force.
void leaveOut();

bool hasFreshSeeds();

/// Says that the usual seeds reach what the twin is for. A few fresh ones may miss it by chance.
#define EXPECT_VARIETY(condition) EXPECT_TRUE(parley::test::hasFreshSeeds() || (condition))

/// Tells `./dev trust` that the running test is a twin, and how many seeds it usually takes.
void noteUsualSeeds(size_t count);

/// What the models of the running `examine` share. Null outside one.
Budget *examinationBudget();

} // namespace parley::test
