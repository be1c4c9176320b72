#include "frontend/driver/report/Json.h"
#include "frontend/driver/report/Report.h"
#include "ir/diagnostics/Spell.h"

#include "llvm/Support/Format.h"

namespace parley {
namespace {

class JsonReport : public Report {
public:
  explicit JsonReport(const Options &options) : options(options) {}

private:
  void print(const Diagnostic &diagnostic) override;
  void print(const Result &result) override;
  void print(const Description &description) override;
  void printMember(llvm::StringRef key, llvm::StringRef value) override {
    members.emplace_back(key, value);
  }
  void close() override;
  void writePlace(Loc loc, Json &json) const;
  void writeWitness(const Witness &witness, Json &json) const;

  const Options &options;
  std::vector<std::pair<std::string, std::string>> members;
  JsonList diagnostics;
  JsonList results;
  JsonList objects;
};

void JsonReport::writePlace(Loc loc, Json &json) const {
  if (!loc) {
    for (llvm::StringRef key : {"file", "line", "column"})
      json.attribute(key, nullptr);
    return;
  }
  TextPosition position = compilation->sources.position(loc);
  json.attribute("file", unicode(position.file->name));
  json.attribute("line", linesBefore(loc) + position.line);
  json.attribute("column", position.column);
}

void JsonReport::writeWitness(const Witness &witness, Json &json) const {
  json.attributeArray("witness", [&] {
    for (const Step &step : witness.steps)
      json.value(unicode(spell(step, compilation->module.vocabulary)));
  });
  if (witness.loopStart)
    json.attribute("loop_start", *witness.loopStart);
}

void JsonReport::print(const Diagnostic &diagnostic) {
  diagnostics.add([&](Json &json) {
    json.attribute("severity", severityOf(diagnostic));
    json.attribute("code", infoOf(diagnostic.code).name);
    json.attribute("message", unicode(diagnostic.message));
    writePlace(diagnostic.loc, json);
    json.attributeArray("notes", [&] {
      for (const Note &note : diagnostic.notes)
        json.object([&] {
          json.attribute("message", unicode(note.message));
          writePlace(note.loc, json);
        });
    });
    if (diagnostic.witness)
      writeWitness(*diagnostic.witness, json);
  });
}

void JsonReport::print(const Result &result) {
  const Outcome &outcome = result.attempt.outcome;
  results.add([&](Json &json) {
    json.attribute("assertion", unicode(result.assertion.text));
    writePlace(result.assertion.loc, json);
    json.attribute("verdict", spell(result.verdict));
    if (result.verdict == Verdict::Unknown)
      json.attribute("reason", unicode(outcome.message));
    if (outcome.value)
      json.attribute("value", *outcome.value);
    if (outcome.witness && outcome.verdict == Verdict::Fails)
      writeWitness(*outcome.witness, json);
    json.attribute("states", result.attempt.states);
    json.attributeBegin("seconds");
    json.rawValue(
        [&](llvm::raw_ostream &out) { out << llvm::format("%.6f", result.attempt.seconds); });
    json.attributeEnd();
    if (options.stats)
      json.attributeArray("details", [&] {
        for (const std::string &detail : outcome.details)
          json.value(unicode(detail));
      });
  });
}

void JsonReport::print(const Description &description) {
  objects.add([&](Json &json) {
    json.attribute("name", unicode(description.object->name));
    json.attribute("kind", spell(description.object->kind));
    writePlace(description.object->loc, json);
    json.attribute("summary", unicode(description.summary));
  });
}

void JsonReport::close() {
  printJson([&](Json &json) {
    for (const auto &[key, value] : members) {
      json.attributeBegin(key);
      writeJsonText(value, /*depth=*/1, json);
      json.attributeEnd();
    }
    diagnostics.write("diagnostics", /*depth=*/1, json);
    if (options.command != Command::Check)
      return;
    results.write("results", /*depth=*/1, json);
    objects.write("objects", /*depth=*/1, json);
  });
}

} // namespace

std::unique_ptr<Report> makeJsonReport(const Options &options) {
  return std::make_unique<JsonReport>(options);
}

} // namespace parley
