#include "frontend/driver/Commands.h"

#include "backend/checks/Decide.h"
#include "frontend/driver/run/Defaults.h"
#include "ir/checks/Operation.h"
#include "ir/support/Text.h"

namespace parley {
namespace {

std::vector<Assertion> chooseAssertions(Session &session) {
  if (session.options.assertions.empty())
    return session.module().assertions;
  std::vector<Assertion> assertions;
  if (session.isSound())
    session.read([&](const Budget &) {
      for (const std::string &claim : session.options.assertions)
        if (std::optional<Assertion> assertion = session.compilation.assertion(claim))
          assertions.push_back(*assertion);
    });
  return assertions;
}

Verdict verdictOf(const Assertion &assertion, const Outcome &outcome) {
  if (!assertion.negated || outcome.verdict == Verdict::Unknown)
    return outcome.verdict;
  return outcome.verdict == Verdict::Holds ? Verdict::Fails : Verdict::Holds;
}

Diagnostic explainFailure(const Assertion &assertion, const Outcome &outcome) {
  if (!assertion.negated)
    return failureOf(outcome, outcome.code.value_or(*assertion.check.operation->code),
                     assertion.loc);
  llvm::StringRef check = assertion.text;
  check.consume_front("not");
  Diagnostic failure = {Code::Holds, assertion.loc,
                        quote(check.ltrim()) + " holds, but is asserted not to", outcome.notes};
  if (outcome.value)
    failure.note({}, "the least bound is " + llvm::Twine(*outcome.value));
  return failure;
}

/// Whether a run-time error is one of the ways for the assertion to hold.
bool expectsRuntimeError(const Assertion &assertion, const Outcome &outcome) {
  return assertion.negated && outcome.verdict == Verdict::Fails &&
         (outcome.code == Code::RuntimeError || assertion.check.operation->code == Code::Deadlock);
}

void checkAssertion(const Assertion &assertion, Session &session) {
  Attempt attempt = session.attempt(assertion.text, session.options.timeout, [&](Query query) {
    query.within = assertion.within;
    return decide(assertion.check, query);
  });
  const Outcome &outcome = attempt.outcome;
  Verdict verdict = verdictOf(assertion, outcome);

  if (verdict == Verdict::Fails)
    session.reportFailure(explainFailure(assertion, outcome));
  session.reportIfUnknown(outcome, "cannot decide " + quote(assertion.text), assertion.loc);
  for (Diagnostic noticed : outcome.diagnostics) {
    if (noticed.code == Code::RuntimeError && expectsRuntimeError(assertion, outcome))
      continue;
    if (!noticed.loc)
      noticed.loc = assertion.loc;
    noticed.context.push_back(assertion.loc);
    session.report(std::move(noticed));
  }
  session.output.add(Result{assertion, verdict, attempt});
}

} // namespace

void runCheck(Session &session) {
  std::vector<Assertion> assertions = chooseAssertions(session);
  std::vector<Diagnostic> found = session.takeInputDiagnostics();
  if (!session.isSound()) {
    session.reportInOrder(std::move(found));
    return;
  }

  DefaultFindings defaults = runDefaultChecks(assertions, session);
  llvm::append_range(found, defaults.diagnostics);
  session.reportInOrder(std::move(found));
  for (const Description &description : defaults.descriptions)
    session.output.add(description);

  // A search can take long, so each assertion is reported as soon as it is decided.
  for (const Assertion &assertion : assertions)
    if (session.output.hasReader())
      checkAssertion(assertion, session);
}

} // namespace parley
