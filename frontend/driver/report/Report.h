// Where diagnostics and verdicts go, and the exit status that they add up to.

#pragma once

#include "frontend/driver/Options.h"
#include "frontend/elaborate/Compilation.h"

namespace parley {

enum class ExitStatus : uint8_t { Success, Failure, BadInput, Unknown };

/// What a piece of work found, and what it cost.
struct Attempt {
  Outcome outcome;
  uint64_t states = 0;
  double seconds = 0;
};

struct Result {
  const Assertion &assertion;
  /// Of the whole assertion, `not` included.
  Verdict verdict;
  const Attempt &attempt;
};

/// The line on an object of a file that has no assertion.
struct Description {
  const Object *object;
  std::string summary;
};

/// "holds", "fails" or "unknown".
llvm::StringRef spell(Verdict verdict);
/// "9 assertions hold" at the beginning of a list, or else "9 hold".
std::string countVerdicts(Verdict verdict, size_t count, bool isFirst);
/// "error" or "warning".
llvm::StringRef severityOf(const Diagnostic &diagnostic);

class Report {
public:
  virtual ~Report() = default;

  /// From now on `copy` gets all that this report gets. It is finished first, so that it can still
  /// add an error here.
  void copyTo(std::unique_ptr<Report> copy) { copies.push_back(std::move(copy)); }

  /// What is added from now on has its locations and events in `file`. The file before it is gone.
  void beginFile(const Compilation &file);
  void add(const Diagnostic &diagnostic);
  void add(const Result &result);
  void add(const Description &description);
  /// For the object that `--format=json` prints; `value` is JSON.
  void addMember(llvm::StringRef key, llvm::StringRef value);
  /// The file is a piece of a stream that was not kept, after so many of its lines.
  void noteExcerpt(const SourceFile &file, uint64_t linesBefore);
  void noteUnknown();
  void finish();

  ExitStatus exitStatus() const;
  /// False once further work would be for nobody, as when a pipe has been closed.
  bool hasReader() const { return !isCutOff() || !copies.empty(); }

protected:
  /// Called as each of `Options::files` is begun.
  virtual void open() {}
  virtual void print(const Diagnostic &diagnostic) = 0;
  virtual void print(const Result &) {}
  virtual void print(const Description &) {}
  virtual void printMember(llvm::StringRef /*key*/, llvm::StringRef /*value*/) {}
  virtual void close() {}
  virtual bool isCutOff() const { return false; }

  /// What to add to the numbers of the lines in the location's file.
  uint64_t linesBefore(Loc loc) const;

  /// Null until a file is begun, when only a diagnostic without a place can be added.
  const Compilation *compilation = nullptr;
  size_t errorCount = 0;
  size_t warningCount = 0;

private:
  std::vector<std::unique_ptr<Report>> copies;
  llvm::DenseMap<const SourceFile *, uint64_t> excerpts;
  bool hasBadInput = false;
  bool hasUnknown = false;
};

/// Writes diagnostics to standard error, and verdicts and the summary to standard output.
std::unique_ptr<Report> makeTextReport(const Options &options);
/// These two write one object to standard output when they are finished.
std::unique_ptr<Report> makeJsonReport(const Options &options);
std::unique_ptr<Report> makeSarifReport(const Options &options);
/// These two write files, and tell `main` if they cannot.
std::unique_ptr<Report> makeHtmlReport(const Options &options, Report &main);
std::unique_ptr<Report> makeWitnessFiles(const Options &options, Report &main);
/// All the reports that the options ask for, as one.
std::unique_ptr<Report> makeReport(const Options &options);

} // namespace parley
