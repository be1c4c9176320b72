// `check --report`: every verdict, diagnostic and witness as one page that needs no other file.

#include "backend/draw/Text.h"
#include "frontend/driver/html/Viewers.h"
#include "frontend/driver/render/Snippet.h"
#include "frontend/driver/report/Report.h"
#include "ir/checks/Operation.h"
#include "ir/source/Files.h"
#include "ir/support/Display.h"
#include "ir/support/Embedded.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <map>

namespace parley {
namespace {

constexpr EmbeddedFile pageFiles[] = {
#include "embedded/Page.inc"
};

std::string pagePart(llvm::StringRef name) { return findEmbedded(pageFiles, name)->str(); }

std::string toHtml(llvm::StringRef text) { return draw::escapeXml(visible(text)); }

std::string badge(llvm::StringRef kind, llvm::StringRef text) {
  return ("<span class=\"badge " + kind + "\">" + text + "</span>").str();
}

std::string table(llvm::StringRef headings, llvm::StringRef rows) {
  if (rows.empty())
    return "";
  std::string html = "<table>\n<thead><tr>";
  for (llvm::StringRef heading : llvm::split(headings, ','))
    html += "<th scope=\"col\">" + heading.str() + "</th>";
  return html + "</tr></thead>\n<tbody>\n" + rows.str() + "</tbody>\n</table>\n";
}

class HtmlReport : public Report {
public:
  HtmlReport(const Options &options, Report &main) : options(options), main(main) {}

private:
  /// The HTML for one file of the command line.
  struct Section {
    std::string name;
    std::string verdicts;
    std::string objects;
    std::string diagnostics;
    /// The witnesses of assertions that hold, as those with `not` can.
    std::string evidence;
    /// The number of the last diagnostic at each place.
    std::map<Loc, size_t> findingAt;
  };

  void open() override;
  void print(const Diagnostic &diagnostic) override;
  void print(const Result &result) override;
  void print(const Description &description) override;
  void close() override;

  std::string placeOf(Loc loc) const;
  std::string snippetOf(Loc loc) const;
  std::string article(const Diagnostic &diagnostic, llvm::StringRef kind);
  std::string remarksOn(const Result &result);
  std::string summary() const;

  const Options &options;
  Report &main;
  /// The first is for what goes wrong before any file is read.
  std::vector<Section> sections = {{"Command line"}};
  Viewers viewers;
  size_t findingCount = 0;
  std::map<Verdict, size_t> verdictCounts;
};

void HtmlReport::open() {
  if (compilation->isContinuation())
    return;
  const std::string &path = options.files[sections.size() - 1];
  sections.push_back({path == "-" ? "Standard input" : path});
  viewers.forgetFiles();
}

std::string HtmlReport::placeOf(Loc loc) const {
  if (!loc)
    return "";
  TextPosition position = compilation->sources.position(loc);
  llvm::StringRef path = position.file->name;
  return llvm::formatv(R"(<span class="place" title="{0}">{1}:{2}:{3}</span>)", toHtml(path),
                       toHtml(llvm::sys::path::filename(path)), position.line, position.column);
}

std::string HtmlReport::snippetOf(Loc loc) const {
  if (!loc)
    return "";
  std::string snippet;
  llvm::raw_string_ostream out(snippet);
  printSnippet(loc, compilation->sources, out);
  return "<pre>" + draw::escapeXml(snippet) + "</pre>\n";
}

/// `kind` is "error", "warning", or "holds" for a witness that was asked for.
std::string HtmlReport::article(const Diagnostic &diagnostic, llvm::StringRef kind) {
  std::string html;
  llvm::raw_string_ostream out(html);
  sections.back().findingAt[diagnostic.loc] = ++findingCount;
  const CodeInfo &info = infoOf(diagnostic.code);
  bool isEvidence = kind == "holds";
  out << "<article class=\"" << kind << "\" id=\"finding-" << findingCount << "\">\n<h3>"
      << badge(kind, isEvidence ? "as asserted" : kind) << " " << toHtml(diagnostic.message)
      << "</h3>\n<p class=\"about\">" << placeOf(diagnostic.loc) << " <code title=\""
      << toHtml(info.explanation) << "\">[" << info.name << "]</code></p>\n"
      << snippetOf(diagnostic.loc);
  Loc lastShown = diagnostic.loc;
  for (const Note &note : diagnostic.notes) {
    out << "<p><b>Note:</b> " << toHtml(note.message) << " " << placeOf(note.loc) << "</p>\n";
    if (note.loc && note.loc != std::exchange(lastShown, note.loc))
      out << snippetOf(note.loc);
  }
  if (diagnostic.witness && viewers.isFull()) {
    out << "<p>The witness is left out, as the report has too many.</p>\n";
  } else if (diagnostic.witness) {
    out << (isEvidence ? "<details>" : "<details open>") << "<summary>Witness of "
        << countOf(diagnostic.witness->steps.size(), "step") << "</summary>\n";
    viewers.write(*diagnostic.witness, diagnostic.code, *compilation, out);
    out << "</details>\n";
  }
  out << "</article>\n";
  return html;
}

void HtmlReport::print(const Diagnostic &diagnostic) {
  sections.back().diagnostics += article(diagnostic, severityOf(diagnostic));
}

std::string HtmlReport::remarksOn(const Result &result) {
  const Outcome &outcome = result.attempt.outcome;
  std::vector<std::string> remarks;
  if (outcome.value && result.verdict == Verdict::Holds)
    remarks.push_back("the least bound is " + std::to_string(*outcome.value));
  if (outcome.verdict != Verdict::Holds)
    remarks.push_back(toHtml(outcome.message));
  if (options.stats)
    remarks.push_back(llvm::formatv("{0}, {1:F3} s", countOf(result.attempt.states, "state"),
                                    result.attempt.seconds));
  return llvm::join(remarks, "; ");
}

void HtmlReport::print(const Result &result) {
  ++verdictCounts[result.verdict];
  const Assertion &assertion = result.assertion;
  const Outcome &outcome = result.attempt.outcome;
  Section &section = sections.back();
  if (result.verdict == Verdict::Holds && outcome.witness) {
    Code code = outcome.code.value_or(*assertion.check.operation->code);
    section.evidence +=
        article({code, assertion.loc, outcome.message, outcome.notes, outcome.witness}, "holds");
  }
  std::string text = "<code>" + toHtml(assertion.text) + "</code>";
  if (auto finding = section.findingAt.find(assertion.loc); finding != section.findingAt.end())
    text = llvm::formatv("<a href=\"#finding-{0}\">{1}</a>", finding->second, text);
  section.verdicts += llvm::formatv("<tr><td>{0}</td><td>{1}</td><td>{2}</td><td>{3}</td></tr>\n",
                                    badge(spell(result.verdict), spell(result.verdict)), text,
                                    remarksOn(result), placeOf(assertion.loc));
}

void HtmlReport::print(const Description &description) {
  const Object &object = *description.object;
  sections.back().objects += llvm::formatv(
      "<tr><td>{0}</td><td><code>{1}</code></td><td>{2}</td><td>{3}</td></tr>\n",
      spell(object.kind), toHtml(object.name), toHtml(description.summary), placeOf(object.loc));
}

std::string HtmlReport::summary() const {
  std::vector<std::string> badges;
  badges.reserve(verdictCounts.size());
  for (auto [verdict, count] : verdictCounts)
    badges.push_back(badge(spell(verdict), countVerdicts(verdict, count, badges.empty())));
  badges.push_back(errorCount > 0 ? badge("error", countOf(errorCount, "error"))
                                  : badge("holds", "no errors"));
  if (warningCount > 0)
    badges.push_back(badge("warning", countOf(warningCount, "warning")));
  return llvm::join(badges, " ");
}

void HtmlReport::close() {
  std::string page;
  llvm::raw_string_ostream out(page);
  out << pagePart("head.html") << "<title>Parley: " << toHtml(listOf(options.files))
      << "</title>\n<style>\n"
      << pagePart("report.css")
      << "</style>\n</head>\n<body>\n<header>\n<h1>Parley report</h1>\n<p>" << summary()
      << "</p>\n</header>\n<main>\n";
  for (const Section &section : sections) {
    std::string content = table("Verdict,Assertion,Detail,Place", section.verdicts) +
                          table("Kind,Object,Summary,Place", section.objects) +
                          section.diagnostics + section.evidence;
    if (!content.empty() || &section != &sections.front())
      out << "<section>\n<h2>" << toHtml(section.name) << "</h2>\n"
          << (content.empty() ? "<p>Nothing to report.</p>\n" : content) << "</section>\n";
  }
  out << "</main>\n"
      << pagePart("viewer.html") << "<script>\n"
      << pagePart("report.js") << "</script>\n</body>\n</html>\n";
  if (std::optional<Diagnostic> error = writeFile(*options.htmlReport, page))
    main.add(*error);
}

} // namespace

std::unique_ptr<Report> makeHtmlReport(const Options &options, Report &main) {
  return std::make_unique<HtmlReport>(options, main);
}

} // namespace parley
