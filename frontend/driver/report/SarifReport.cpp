// The Static Analysis Results Interchange Format, version 2.1.0. Section numbers are those of the
// OASIS standard.

#include "frontend/driver/explain/Pages.h"
#include "frontend/driver/report/Json.h"
#include "frontend/driver/report/Report.h"
#include "ir/diagnostics/Spell.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace parley {
namespace {

/// Of one witness. GitHub shows no more, and refuses the whole log if a witness has 10,000.
constexpr size_t mostFlowSteps = 1'000;

/// Brackets would make a link (3.11.6), and braces a placeholder (3.11.5).
void writeMessage(llvm::StringRef key, llvm::StringRef text, Json &json) {
  std::string escaped;
  for (char letter : unicode(text)) {
    if (letter == '{' || letter == '}')
      escaped += letter;
    // Only "](" ends the text of a link, so `Worker[0]` can stay as it is.
    if (letter == '(' && llvm::StringRef(escaped).ends_with("]"))
      escaped += ' ';
    escaped += letter;
  }
  json.attributeObject(key, [&] { json.attribute("text", llvm::StringRef(escaped)); });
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

void writeRule(const CodeInfo &info, Json &json) {
  json.attribute("id", info.name);
  writeMessage("shortDescription", info.explanation, json);
  writeMessage("fullDescription", info.explanation, json);
  writeMessage("help", toPlainText(pageOn(info.code)), json);
  json.attributeObject("defaultConfiguration", [&] {
    json.attribute("level", isWarning(info.code) ? "warning" : "error");
    json.attribute("enabled", info.level != Level::ExtraWarning);
  });
}

class SarifReport : public Report {
  void print(const Diagnostic &diagnostic) override;
  void close() override;

  size_t ruleIndexOf(Code code);
  void writeLocation(Loc loc, Json &json) const;
  void writeNotes(const Diagnostic &diagnostic, Json &json) const;
  void writeStep(const Witness &witness, size_t index, size_t leftOut, Json &json) const;
  void writeSteps(const Witness &witness, Json &json) const;
  void writeResult(const Diagnostic &diagnostic, Json &json);
  void writeRun(Json &json) const;

  /// Those that were reported, as the rules of the run.
  std::vector<Code> codes;
  JsonList results;
  /// Trouble with the run itself, rather than with a place in a file (3.20.21).
  JsonList notifications;
};

size_t SarifReport::ruleIndexOf(Code code) {
  if (!llvm::is_contained(codes, code))
    codes.push_back(code);
  return llvm::find(codes, code) - codes.begin();
}

void SarifReport::writeLocation(Loc loc, Json &json) const {
  if (!loc)
    return;
  TextPosition begin = compilation->sources.position(loc);
  TextPosition end = compilation->sources.position({loc.end, loc.end});
  json.attributeObject("physicalLocation", [&] {
    json.attributeObject("artifactLocation",
                         [&] { json.attribute("uri", uriOf(begin.file->name)); });
    json.attributeObject("region", [&] {
      json.attribute("startLine", begin.line);
      json.attribute("startColumn", begin.column);
      json.attribute("endLine", end.line);
      json.attribute("endColumn", end.column);
    });
  });
}

void SarifReport::writeNotes(const Diagnostic &diagnostic, Json &json) const {
  for (size_t index = 0; index < diagnostic.notes.size(); ++index)
    json.object([&] {
      const Note &note = diagnostic.notes[index];
      json.attribute("id", index);
      writeMessage("message", note.message, json);
      // Viewers drop a location that is nowhere.
      writeLocation(note.loc ? note.loc : diagnostic.loc, json);
    });
}

/// `leftOut` counts the steps just before this one that are not written.
void SarifReport::writeStep(const Witness &witness, size_t index, size_t leftOut,
                            Json &json) const {
  const Step &step = witness.steps[index];
  std::string text = spell(step, compilation->module.vocabulary);
  if (leftOut > 0)
    text += " (after " + countOf(leftOut, "step") + " left out)";
  if (!step.remark.empty())
    text += " (" + step.remark + ")";
  if (index == witness.loopStart)
    text += " (the steps from here on can repeat)";
  json.object([&] {
    json.attribute("executionOrder", index);
    json.attributeObject("location", [&] {
      writeMessage("message", text, json);
      writeLocation(step.loc, json);
    });
  });
}

void SarifReport::writeSteps(const Witness &witness, Json &json) const {
  constexpr size_t stepsBeforeGap = mostFlowSteps / 4;
  size_t gap = witness.steps.size() - std::min(witness.steps.size(), mostFlowSteps);
  for (size_t index = 0; index < witness.steps.size(); ++index) {
    size_t leftOut = index == stepsBeforeGap ? gap : 0;
    index += leftOut;
    writeStep(witness, index, leftOut, json);
  }
}

/// An array of one object.
void writeSole(llvm::StringRef key, Json &json, Json::Block writeMembers) {
  json.attributeArray(key, [&] { json.object(writeMembers); });
}

void SarifReport::writeResult(const Diagnostic &diagnostic, Json &json) {
  json.attribute("ruleId", infoOf(diagnostic.code).name);
  json.attribute("ruleIndex", ruleIndexOf(diagnostic.code));
  writeSole("locations", json, [&] { writeLocation(diagnostic.loc, json); });
  if (!diagnostic.notes.empty())
    json.attributeArray("relatedLocations", [&] { writeNotes(diagnostic, json); });
  // A thread flow cannot be empty (3.37.6).
  if (!diagnostic.witness || diagnostic.witness->steps.empty())
    return;
  // All steps are in one thread flow, as viewers show the flows apart and would lose the order.
  writeSole("codeFlows", json, [&] {
    writeSole("threadFlows", json, [&] {
      json.attributeArray("locations", [&] { writeSteps(*diagnostic.witness, json); });
    });
  });
}

void SarifReport::print(const Diagnostic &diagnostic) {
  (diagnostic.loc ? results : notifications).add([&](Json &json) {
    json.attribute("level", severityOf(diagnostic));
    writeMessage("message", diagnostic.message, json);
    if (diagnostic.loc)
      return writeResult(diagnostic, json);
    json.attributeObject("descriptor", [&] { json.attribute("id", infoOf(diagnostic.code).name); });
  });
}

void SarifReport::writeRun(Json &json) const {
  json.attributeObject("tool", [&] {
    json.attributeObject("driver", [&] {
      json.attribute("name", "Parley");
      json.attribute("version", PARLEY_VERSION);
      json.attributeArray("rules", [&] {
        for (Code code : codes)
          json.object([&] { writeRule(infoOf(code), json); });
      });
    });
  });
  json.attribute("columnKind", "unicodeCodePoints");
  writeSole("invocations", json, [&] {
    json.attribute("executionSuccessful", exitStatus() != ExitStatus::BadInput);
    json.attribute("exitCode", int(exitStatus()));
    notifications.write("toolExecutionNotifications", /*depth=*/5, json);
  });
  results.write("results", /*depth=*/3, json);
}

void SarifReport::close() {
  printJson([&](Json &json) {
    json.attribute("$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                              "sarif-schema-2.1.0.json");
    json.attribute("version", "2.1.0");
    writeSole("runs", json, [&] { writeRun(json); });
  });
}

} // namespace

std::unique_ptr<Report> makeSarifReport(const Options &) { return std::make_unique<SarifReport>(); }

} // namespace parley
