// The work on one file: its compilation, the limits on each piece of work, and the way that its
// diagnostics take to the report.

#pragma once

#include "frontend/driver/report/Report.h"
#include "frontend/driver/run/Watchdog.h"
#include "ir/model/Allowances.h"

#include <set>

namespace parley {

class Session {
public:
  /// For one of a file's `otherModels`, `earlier` is a session on the same file.
  Session(const Options &options, Report &output, Watchdog &watchdog,
          const Session *earlier = nullptr);

  const Options &options;
  Report &output;
  Compilation compilation;
  Module &module() { return compilation.module; }

  /// Runs work of the front end under the limits. At one of them it throws `Undecided`, which ends
  /// the session.
  void read(llvm::function_ref<void(const Budget &)> work);
  /// Reads the file in that way.
  void load(llvm::StringRef path);
  /// Whether the front end has found no error so far.
  bool isSound() const { return compilation.diagnostics.errorCount() == 0; }
  /// What the front end has reported since the last call.
  std::vector<Diagnostic> takeInputDiagnostics();
  /// Reports that, and gives `isSound()`.
  bool reportInput();

  /// Runs `work` under the limits. Whatever it throws becomes the verdict `unknown`; a fault in
  /// Parley also sets the code `Internal`.
  Attempt attempt(llvm::StringRef title, std::optional<double> timeLimit,
                  llvm::function_ref<Outcome(const Query &)> work);
  /// For a command whose work has no verdict. If it cannot be done, reports `failure` and why.
  void perform(llvm::StringRef title, const llvm::Twine &failure,
               llvm::function_ref<void(const Query &)> work);

  /// Whether a diagnostic with that code, in that place, would be shown.
  bool wants(Code code, Loc loc) const;
  /// Applies `@allow` and the -W options, and drops repeats.
  void report(Diagnostic diagnostic);
  void reportInOrder(std::vector<Diagnostic> diagnostics);
  /// A failed assertion is an error whatever its code, and nothing silences it.
  void reportFailure(Diagnostic diagnostic);
  /// Makes the exit status say that something is unknown, even if the warning is silenced.
  void noteUnknown();
  /// If the verdict is unknown, reports `lead` with the reason, and notes it.
  void reportIfUnknown(const Outcome &outcome, const llvm::Twine &lead, Loc loc = {});
  /// Under `--verify`, reports how the diagnostics differ from the expected ones.
  void finish();

private:
  void deliver(Diagnostic diagnostic);

  Watchdog &watchdog;
  Workspace workspace;
  Allowances allowances;
  std::set<std::tuple<Code, Loc, std::string>> reported;
  std::vector<Diagnostic> heldForVerifying;
};

/// The diagnostic for a check that fails.
Diagnostic failureOf(const Outcome &outcome, Code code, Loc loc);
/// The diagnostic for a verdict that is unknown: `lead`, and then the reason.
Diagnostic doubtOf(const Outcome &outcome, const llvm::Twine &lead, Loc loc);

} // namespace parley
