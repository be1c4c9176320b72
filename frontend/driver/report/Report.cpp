#include "frontend/driver/report/Report.h"

#include "ir/support/Text.h"

namespace parley {

llvm::StringRef spell(Verdict verdict) {
  static constexpr llvm::StringLiteral spellings[] = {"holds", "fails", "unknown"};
  return spellings[size_t(verdict)];
}

std::string countVerdicts(Verdict verdict, size_t count, bool isFirst) {
  static constexpr llvm::StringLiteral singular[] = {"holds", "fails", "is unknown"};
  static constexpr llvm::StringLiteral plural[] = {"hold", "fail", "are unknown"};
  std::string subject = isFirst ? countOf(count, "assertion") : std::to_string(count);
  return subject + " " + (count == 1 ? singular : plural)[size_t(verdict)].str();
}

llvm::StringRef severityOf(const Diagnostic &diagnostic) {
  return diagnostic.isError() ? "error" : "warning";
}

void Report::beginFile(const Compilation &file) {
  compilation = &file;
  open();
  for (const auto &copy : copies)
    copy->beginFile(file);
}

void Report::add(const Diagnostic &diagnostic) {
  ++(diagnostic.isError() ? errorCount : warningCount);
  hasBadInput |= diagnostic.level == Level::InputError;
  print(diagnostic);
  for (const auto &copy : copies)
    copy->add(diagnostic);
}

void Report::add(const Result &result) {
  print(result);
  for (const auto &copy : copies)
    copy->add(result);
}

void Report::add(const Description &description) {
  print(description);
  for (const auto &copy : copies)
    copy->add(description);
}

void Report::addMember(llvm::StringRef key, llvm::StringRef value) {
  printMember(key, value);
  for (const auto &copy : copies)
    copy->addMember(key, value);
}

void Report::noteExcerpt(const SourceFile &file, uint64_t linesBefore) {
  excerpts[&file] = linesBefore;
  for (const auto &copy : copies)
    copy->noteExcerpt(file, linesBefore);
}

uint64_t Report::linesBefore(Loc loc) const {
  return excerpts.lookup(&compilation->sources.fileOf(loc));
}

void Report::noteUnknown() {
  hasUnknown = true;
  for (const auto &copy : copies)
    copy->noteUnknown();
}

void Report::finish() {
  for (const auto &copy : std::exchange(copies, {}))
    copy->finish();
  close();
}

ExitStatus Report::exitStatus() const {
  if (hasBadInput)
    return ExitStatus::BadInput;
  if (errorCount > 0)
    return ExitStatus::Failure;
  return hasUnknown ? ExitStatus::Unknown : ExitStatus::Success;
}

std::unique_ptr<Report> makeReport(const Options &options) {
  if (options.command != Command::Check) {
    std::unique_ptr<Report> report = makeTextReport(options);
    if (options.command == Command::Simulate && options.format == Format::Json)
      report->copyTo(makeJsonReport(options));
    return report;
  }
  // In the order of `Format`.
  static constexpr std::array makers = {makeTextReport, makeJsonReport, makeSarifReport};
  std::unique_ptr<Report> report = makers[size_t(options.format)](options);
  if (options.htmlReport)
    report->copyTo(makeHtmlReport(options, *report));
  if (options.witnessDirectory)
    report->copyTo(makeWitnessFiles(options, *report));
  return report;
}

} // namespace parley
