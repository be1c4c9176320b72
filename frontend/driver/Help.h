// The parts of `--help` that come from the tables of checks, diagnostics and passes.

#pragma once

#include "ir/checks/Operation.h"

namespace parley {

constexpr llvm::StringLiteral programSummary =
    "Parley proves assertions about protocols, or shows the run that breaks them.";
constexpr llvm::StringLiteral argumentLegend =
    "G is a chart, graph or product, S a system, A either, F a formula, P a pattern, C a thread "
    "class, N a network, k a bound and p a process.";
/// From status 0.
constexpr llvm::StringLiteral exitStatusMeanings[] = {
    "no error, and every assertion holds", "an assertion fails, or the model has an error",
    "bad usage, input that cannot be read, parsed or resolved, or output that cannot be written",
    "nothing failed, but something is unknown"};

/// The checks, the derived objects, the warnings and the exit statuses.
std::string helpOnChecks();
std::string helpOnDerivedObjects();
std::string helpOnPasses();
/// All that `explain` has a page on.
std::string helpOnTopics();

/// Leaves out the rows that only give a special case of a check its own decider.
std::vector<Operation> documentedOperations();
std::string listOperations(llvm::function_ref<bool(const Operation &)> isWanted);
/// In lines that fit a terminal.
std::string wrap(llvm::StringRef text);

} // namespace parley
