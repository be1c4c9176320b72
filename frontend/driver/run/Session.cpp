#include "frontend/driver/run/Session.h"

#include "backend/checks/OrUnknown.h"
#include "frontend/driver/verify/Verify.h"

#include "llvm/ADT/ScopeExit.h"

#include <algorithm>

namespace parley {

Session::Session(const Options &options, Report &output, Watchdog &watchdog, const Session *earlier)
    : options(options), output(output), compilation(earlier ? &earlier->compilation : nullptr),
      watchdog(watchdog), workspace(compilation.module) {
  output.beginFile(compilation);
}

void Session::read(llvm::function_ref<void(const Budget &)> work) {
  Watchdog::Job job = watchdog.beginReading(options.timeout);
  compilation.poll(job.budget);
  llvm::scope_exit endPolling([&] { compilation.poll(noBudget); });
  work(job.budget);
}

void Session::load(llvm::StringRef path) {
  for (const std::string &definition : options.definitions)
    compilation.define(definition);
  read([&](const Budget &) { compilation.loadFile(path); });
}

std::vector<Diagnostic> Session::takeInputDiagnostics() {
  allowances = Allowances(module().allowances);
  std::vector<Diagnostic> found = compilation.diagnostics.take();
  // A name that the file leaves unused may be just what the command line asks about.
  if (options.command != Command::Check || !options.assertions.empty())
    llvm::erase_if(found, [](const Diagnostic &each) { return each.code == Code::Unused; });
  return found;
}

bool Session::reportInput() {
  reportInOrder(takeInputDiagnostics());
  return isSound();
}

Attempt Session::attempt(llvm::StringRef title, std::optional<double> timeLimit,
                         llvm::function_ref<Outcome(const Query &)> work) {
  Watchdog::Job job(watchdog, title, timeLimit);
  Outcome outcome;
  try {
    outcome = orUnknown([&] {
      job.budget.check();
      return work(Query{workspace, job.budget, options.search});
    });
  } catch (const std::exception &fault) {
    outcome = Outcome::unknown(fault.what());
    outcome.code = Code::Internal;
  }
  return {std::move(outcome), job.budget.states(), job.seconds()};
}

void Session::perform(llvm::StringRef title, const llvm::Twine &failure,
                      llvm::function_ref<void(const Query &)> work) {
  Attempt done = attempt(title, options.timeout, [&](const Query &query) {
    work(query);
    return Outcome::holds();
  });
  reportInOrder(done.outcome.diagnostics);
  reportIfUnknown(done.outcome, failure);
}

bool Session::wants(Code code, Loc loc) const {
  return options.warnings.shows(code) && !allowances.cover(code, loc);
}

void Session::report(Diagnostic diagnostic) {
  if (allowances.cover(diagnostic))
    return;
  if (!diagnostic.isError()) {
    if (!options.warnings.shows(diagnostic.code))
      return;
    if (isWarning(diagnostic.code) && options.warnings.isError(diagnostic.code))
      diagnostic.level = Level::ModelError;
  }
  if (reported.emplace(diagnostic.code, diagnostic.loc, diagnostic.message).second)
    deliver(std::move(diagnostic));
}

void Session::reportInOrder(std::vector<Diagnostic> diagnostics) {
  std::ranges::stable_sort(diagnostics, {}, [](const Diagnostic &each) { return each.loc.begin; });
  for (Diagnostic &diagnostic : diagnostics)
    report(std::move(diagnostic));
}

void Session::reportFailure(Diagnostic diagnostic) {
  if (!diagnostic.isError())
    diagnostic.level = Level::ModelError;
  deliver(std::move(diagnostic));
}

void Session::deliver(Diagnostic diagnostic) {
  if (diagnostic.code == Code::Internal)
    diagnostic.note({}, "this is a fault in Parley, not in the model; please report it");
  // No comment can expect a file that is missing, or excuse a fault in Parley.
  bool canBeExpected = diagnostic.code != Code::Internal && diagnostic.loc;
  if (options.verify && canBeExpected)
    heldForVerifying.push_back(std::move(diagnostic));
  else
    output.add(diagnostic);
}

void Session::noteUnknown() {
  if (!options.verify || Watchdog::interrupted())
    output.noteUnknown();
}

void Session::reportIfUnknown(const Outcome &outcome, const llvm::Twine &lead, Loc loc) {
  if (outcome.verdict != Verdict::Unknown)
    return;
  report(doubtOf(outcome, lead, loc));
  noteUnknown();
}

void Session::finish() {
  if (!options.verify)
    return;
  for (const Diagnostic &difference : verifyDiagnostics(heldForVerifying, compilation.sources))
    output.add(difference);
}

Diagnostic failureOf(const Outcome &outcome, Code code, Loc loc) {
  return {code, loc, outcome.message, outcome.notes, outcome.witness};
}

Diagnostic doubtOf(const Outcome &outcome, const llvm::Twine &lead, Loc loc) {
  return {outcome.code.value_or(Code::Unknown), loc, (lead + ": " + outcome.message).str(),
          outcome.notes};
}

} // namespace parley
