#include "frontend/driver/render/Diagram.h"
#include "frontend/driver/render/Snippet.h"
#include "frontend/driver/report/Report.h"
#include "ir/support/Display.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

namespace parley {
namespace {

using Color = llvm::raw_ostream::Colors;

class TextReport : public Report {
public:
  explicit TextReport(const Options &options) : options(options) {}

private:
  void print(const Diagnostic &diagnostic) override;
  void print(const Result &result) override;
  void print(const Description &description) override;
  void close() override;
  bool isCutOff() const override { return llvm::outs().has_error() || llvm::errs().has_error(); }
  void printHeading(Loc loc, llvm::StringRef severity, Color color, llvm::raw_ostream &out) const;
  std::string linePrefix(Loc loc) const;
  std::string summarizeVerdicts() const;

  const Options &options;
  std::map<Verdict, size_t> verdictCounts;
};

void TextReport::printHeading(Loc loc, llvm::StringRef severity, Color color,
                              llvm::raw_ostream &out) const {
  out.changeColor(Color::SAVEDCOLOR, true);
  if (loc) {
    TextPosition position = compilation->sources.position(loc);
    out << visible(position.file->name) << ":" << linesBefore(loc) + position.line << ":"
        << position.column << ": ";
  } else if (severity != "note") {
    out << "parley: ";
  }
  out.changeColor(color, true) << severity << ": ";
  out.resetColor();
}

void TextReport::print(const Diagnostic &diagnostic) {
  std::string text;
  llvm::raw_string_ostream out(text);
  out.enable_colors(options.color);

  printHeading(diagnostic.loc, severityOf(diagnostic),
               diagnostic.isError() ? Color::RED : Color::MAGENTA, out);
  out.changeColor(Color::SAVEDCOLOR, true)
      << visible(diagnostic.message) << " [" << infoOf(diagnostic.code).name << "]";
  out.resetColor() << "\n";
  if (diagnostic.loc)
    printSnippet(diagnostic.loc, compilation->sources, out, linesBefore(diagnostic.loc));

  Loc lastShown = diagnostic.loc;
  for (const Note &note : diagnostic.notes) {
    printHeading(note.loc, "note", Color::CYAN, out);
    out << visible(note.message) << "\n";
    if (note.loc && note.loc != std::exchange(lastShown, note.loc))
      printSnippet(note.loc, compilation->sources, out, linesBefore(note.loc));
  }
  if (diagnostic.witness)
    printDiagram(listRows(*diagnostic.witness, runIsOver(diagnostic.code),
                          compilation->module.vocabulary, compilation->sources),
                 out);

  // The two streams may be one file, whose lines must stay in order.
  llvm::outs().flush();
  llvm::errs() << text;
}

std::string TextReport::linePrefix(Loc loc) const {
  if (!loc)
    return "";
  TextPosition position = compilation->sources.position(loc);
  return visible(position.file->name) + ":" + std::to_string(position.line) + ": ";
}

void TextReport::print(const Result &result) {
  ++verdictCounts[result.verdict];
  const Outcome &outcome = result.attempt.outcome;
  bool hasValue = outcome.value && result.verdict == Verdict::Holds;
  if (!hasValue && !options.stats)
    return;

  llvm::raw_ostream &out = llvm::outs();
  out << linePrefix(result.assertion.loc) << visible(result.assertion.text)
      << (result.verdict == Verdict::Unknown ? " is " : " ") << spell(result.verdict);
  if (hasValue)
    out << "; the least bound is " << *outcome.value;
  if (options.stats)
    out << llvm::formatv(" ({0}, {1:F3} s)", countOf(result.attempt.states, "state"),
                         result.attempt.seconds);
  out << "\n";
  if (options.stats)
    for (llvm::StringRef detail : outcome.details)
      for (llvm::StringRef line : llvm::split(detail.rtrim(), '\n'))
        out << "  " << visible(line) << "\n";
  out.flush();
}

void TextReport::print(const Description &description) {
  if (options.verify)
    return;
  const Object &object = *description.object;
  llvm::outs() << linePrefix(object.loc) << spell(object.kind) << " " << visible(object.name)
               << (description.summary.empty() ? "" : ": ") << visible(description.summary) << "\n";
}

/// Such as "9 assertions hold, 1 fails, 2 are unknown".
std::string TextReport::summarizeVerdicts() const {
  std::vector<std::string> parts;
  parts.reserve(verdictCounts.size());
  for (auto [verdict, count] : verdictCounts)
    parts.push_back(countVerdicts(verdict, count, parts.empty()));
  return llvm::join(parts, ", ");
}

void TextReport::close() {
  if (options.command != Command::Check || options.verify || !compilation)
    return;
  std::vector<std::string> counts;
  if (errorCount > 0)
    counts.push_back(countOf(errorCount, "error"));
  if (warningCount > 0)
    counts.push_back(countOf(warningCount, "warning"));

  std::string summary = summarizeVerdicts();
  if (!summary.empty() && !counts.empty())
    summary += "; ";
  summary += listOf(counts);
  llvm::outs() << (summary.empty() ? "no errors" : summary) << "\n";
}

} // namespace

std::unique_ptr<Report> makeTextReport(const Options &options) {
  return std::make_unique<TextReport>(options);
}

} // namespace parley
