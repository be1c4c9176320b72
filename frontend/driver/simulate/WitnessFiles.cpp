// `check --witness-dir`: each witness as a log that `simulate --replay` reads.

#include "frontend/driver/report/Report.h"
#include "ir/checks/Operation.h"
#include "ir/diagnostics/Spell.h"
#include "ir/source/Files.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace parley {
namespace {

/// Keeps the ASCII letters, digits and underscores, with a hyphen for whatever stands between them.
std::string toFileName(llvm::StringRef text) {
  constexpr size_t longest = 100;
  std::string name;
  for (char character : text) {
    if (llvm::isAlnum(character) || character == '_')
      name += character;
    else if (!name.empty() && name.back() != '-')
      name += '-';
  }
  return llvm::StringRef(name).take_front(longest).rtrim('-').str();
}

/// A race, and the second of two first moves, are what the graph does not have. Gives the index of
/// that step, or else the number of steps.
size_t findDeparture(const Witness &witness, Code code) {
  if (code == Code::NonLocalChoice)
    return witness.steps.size() - 1;
  auto isEarly = [&](const Step &step) { return code == Code::Race && !step.remark.empty(); };
  return llvm::find_if(witness.steps, isEarly) - witness.steps.begin();
}

class WitnessFiles final : public Report {
public:
  WitnessFiles(std::string directory, Report &main) : directory(std::move(directory)), main(main) {}

private:
  struct Log {
    std::string name;
    std::string text;
    Loc loc;
  };

  Log logOf(const Witness &witness, Code code, Loc loc, llvm::StringRef subject) const {
    std::string title;
    if (loc) {
      TextPosition position = compilation->sources.position(loc);
      title = toFileName(llvm::sys::path::stem(position.file->name)).substr(0, 40) + " " +
              std::to_string(position.line) + " ";
    }
    Log log = {toFileName(title + subject.str()), "", loc};
    size_t departure = findDeparture(witness, code);
    for (auto [index, step] : llvm::enumerate(witness.steps)) {
      if (index == departure)
        log.text += "# From here on, the run leaves the graph:\n";
      log.text += (index < departure ? "" : "# ") + spell(step, compilation->module.vocabulary);
      log.text += "\n";
    }
    return log;
  }

  void print(const Diagnostic &diagnostic) override {
    if (diagnostic.witness)
      logs.push_back(logOf(*diagnostic.witness, diagnostic.code, diagnostic.loc,
                           infoOf(diagnostic.code).name));
  }

  void print(const Result &result) override {
    const Outcome &outcome = result.attempt.outcome;
    if (!outcome.witness || outcome.verdict != Verdict::Fails)
      return;
    // An assertion that fails has just come as a diagnostic too, with the same witness.
    Code code = outcome.code.value_or(*result.assertion.check.operation->code);
    Log log = logOf(*outcome.witness, code, result.assertion.loc, result.assertion.text);
    auto twin = llvm::find_if(llvm::reverse(logs), [&](const Log &other) {
      return other.loc == log.loc && other.text == log.text;
    });
    if (result.verdict == Verdict::Fails && twin != logs.rend())
      *twin = std::move(log);
    else
      logs.push_back(std::move(log));
  }

  void close() override {
    if (std::error_code failure = llvm::sys::fs::create_directories(directory))
      return main.add({Code::Io, {}, "cannot make " + quote(directory) + ": " + failure.message()});
    // Some file systems take no notice of case.
    llvm::StringSet<> taken;
    for (const Log &log : logs) {
      std::string name = log.name;
      for (unsigned copy = 2; !taken.insert(llvm::StringRef(name).lower()).second; ++copy)
        name = log.name + "." + std::to_string(copy);
      llvm::SmallString<128> path(directory);
      llvm::sys::path::append(path, name + ".log");
      if (std::optional<Diagnostic> failure = writeFile(path, log.text))
        return main.add(*failure);
    }
  }

  std::string directory;
  Report &main;
  std::vector<Log> logs;
};

} // namespace

std::unique_ptr<Report> makeWitnessFiles(const Options &options, Report &main) {
  return std::make_unique<WitnessFiles>(options.witnessDirectory.value_or("."), main);
}

} // namespace parley
