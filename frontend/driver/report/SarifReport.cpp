// The Static Analysis Results Interchange Format, version 2.1.0. Section numbers are those of the
// OASIS standard.

#include "frontend/driver/explain/Pages.h"
#include "frontend/driver/report/Report.h"
#include "frontend/driver/report/Spelling.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace parley {
namespace {

namespace json = llvm::json;

/// Brackets would make a link (3.11.6), and braces a placeholder (3.11.5).
json::Object messageOf(llvm::StringRef text) {
  std::string escaped;
  for (char letter : unicode(text)) {
    if (letter == '{' || letter == '}')
      escaped += letter;
    // Only "](" ends the text of a link, so `Worker[0]` can stay as it is.
    if (letter == '(' && llvm::StringRef(escaped).ends_with("]"))
      escaped += ' ';
    escaped += letter;
  }
  return json::Object{{"text", std::move(escaped)}};
}

std::string uriOf(llvm::StringRef path) {
  std::string uri = path.starts_with("/") ? "file://" : "";
  for (char byte : path) {
    if (llvm::isAlnum(byte) || llvm::StringRef("/-._~").contains(byte))
      uri += byte;
    else
      uri += "%" + llvm::toHex(llvm::StringRef(&byte, 1));
  }
  return uri;
}

json::Object ruleOf(const CodeInfo &info) {
  return json::Object{
      {"id", info.name},
      {"shortDescription", messageOf(info.explanation)},
      {"fullDescription", messageOf(info.explanation)},
      {"help", messageOf(toPlainText(pageOn(info.code)))},
      {"defaultConfiguration", json::Object{{"level", isWarning(info.code) ? "warning" : "error"},
                                            {"enabled", info.level != Level::ExtraWarning}}}};
}

class SarifReport : public Report {
  void print(const Diagnostic &diagnostic) override;
  void close() override;

  size_t ruleIndexOf(Code code);
  json::Object locationOf(Loc loc) const;
  json::Array relatedLocationsOf(const Diagnostic &diagnostic) const;
  json::Object codeFlowOf(const Witness &witness) const;

  /// Those that were reported, as the rules of the run.
  std::vector<Code> codes;
  json::Array results;
  /// Trouble with the run itself, rather than with a place in a file (3.20.21).
  json::Array notifications;
};

size_t SarifReport::ruleIndexOf(Code code) {
  if (!llvm::is_contained(codes, code))
    codes.push_back(code);
  return llvm::find(codes, code) - codes.begin();
}

json::Object SarifReport::locationOf(Loc loc) const {
  if (!loc)
    return {};
  TextPosition begin = compilation->sources.position(loc);
  TextPosition end = compilation->sources.position({loc.end, loc.end});
  json::Object region{{"startLine", begin.line},
                      {"startColumn", begin.column},
                      {"endLine", end.line},
                      {"endColumn", end.column}};
  return json::Object{
      {"physicalLocation",
       json::Object{{"artifactLocation", json::Object{{"uri", uriOf(begin.file->name)}}},
                    {"region", std::move(region)}}}};
}

json::Array SarifReport::relatedLocationsOf(const Diagnostic &diagnostic) const {
  json::Array locations;
  for (const Note &note : diagnostic.notes) {
    // Viewers drop a location that is nowhere.
    json::Object location = locationOf(note.loc ? note.loc : diagnostic.loc);
    location["id"] = locations.size();
    location["message"] = messageOf(note.message);
    locations.push_back(std::move(location));
  }
  return locations;
}

/// All steps are in one thread flow, as viewers show the flows apart and would lose the order.
json::Object SarifReport::codeFlowOf(const Witness &witness) const {
  json::Array steps;
  for (auto [index, step] : llvm::enumerate(witness.steps)) {
    std::string text = spell(step, compilation->module.vocabulary);
    if (!step.remark.empty())
      text += " (" + step.remark + ")";
    if (index == witness.loopStart)
      text += " (the steps from here on can repeat)";
    json::Object location = locationOf(step.loc);
    location["message"] = messageOf(text);
    steps.push_back(json::Object{{"location", std::move(location)}, {"executionOrder", index}});
  }
  return json::Object{{"threadFlows", json::Array{json::Object{{"locations", std::move(steps)}}}}};
}

void SarifReport::print(const Diagnostic &diagnostic) {
  json::Object entry{{"level", severityOf(diagnostic)}, {"message", messageOf(diagnostic.message)}};
  if (!diagnostic.loc) {
    entry["descriptor"] = json::Object{{"id", infoOf(diagnostic.code).name}};
    notifications.push_back(std::move(entry));
    return;
  }
  entry["ruleId"] = infoOf(diagnostic.code).name;
  entry["ruleIndex"] = ruleIndexOf(diagnostic.code);
  entry["locations"] = json::Array{locationOf(diagnostic.loc)};
  if (!diagnostic.notes.empty())
    entry["relatedLocations"] = relatedLocationsOf(diagnostic);
  // A thread flow cannot be empty (3.37.6).
  if (diagnostic.witness && !diagnostic.witness->steps.empty())
    entry["codeFlows"] = json::Array{codeFlowOf(*diagnostic.witness)};
  results.push_back(std::move(entry));
}

void SarifReport::close() {
  json::Array rules;
  for (Code code : codes)
    rules.push_back(ruleOf(infoOf(code)));
  json::Object driver{{"name", "Parley"}, {"version", PARLEY_VERSION}};
  driver["rules"] = std::move(rules);
  json::Object invocation{{"executionSuccessful", exitStatus() != ExitStatus::BadInput},
                          {"exitCode", int(exitStatus())}};
  invocation["toolExecutionNotifications"] = std::move(notifications);

  json::Object run{{"tool", json::Object{{"driver", std::move(driver)}}},
                   {"columnKind", "unicodeCodePoints"},
                   {"invocations", json::Array{std::move(invocation)}}};
  run["results"] = std::move(results);
  json::Object log{{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                               "sarif-schema-2.1.0.json"},
                   {"version", "2.1.0"},
                   {"runs", json::Array{std::move(run)}}};
  llvm::outs() << llvm::formatv("{0:2}\n", json::Value(std::move(log)));
}

} // namespace

std::unique_ptr<Report> makeSarifReport(const Options &) { return std::make_unique<SarifReport>(); }

} // namespace parley
