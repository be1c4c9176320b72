#include "frontend/driver/report/Report.h"
#include "frontend/driver/report/Spelling.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"

namespace parley {
namespace {

using Json = llvm::json::OStream;
constexpr unsigned indentation = 2;

std::string lineBreakAt(size_t depth) { return "\n" + std::string(depth * indentation, ' '); }

/// One array of the report. An entry is written out as it comes, while its file is still loaded.
class Section {
public:
  void add(llvm::function_ref<void(Json &)> writeAttributes) {
    llvm::raw_string_ostream out(entries.emplace_back());
    Json json(out, indentation);
    json.object([&] { writeAttributes(json); });
  }

  void write(llvm::StringRef name, Json &json) const {
    json.attributeArray(name, [&] {
      for (const std::string &entry : entries)
        json.rawValue(llvm::join(llvm::split(entry, '\n'), lineBreakAt(2)));
    });
  }

private:
  std::vector<std::string> entries;
};

class JsonReport : public Report {
public:
  explicit JsonReport(const Options &options) : options(options) {}

private:
  void print(const Diagnostic &diagnostic) override;
  void print(const Result &result) override;
  void print(const Description &description) override;
  void printMember(llvm::StringRef key, llvm::StringRef value) override {
    members.emplace_back(key, llvm::join(llvm::split(value, '\n'), lineBreakAt(1)));
  }
  void close() override;
  void writePlace(Loc loc, Json &json) const;
  void writeWitness(const Witness &witness, Json &json) const;

  const Options &options;
  std::vector<std::pair<std::string, std::string>> members;
  Section diagnostics;
  Section results;
  Section objects;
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
  Json json(llvm::outs(), indentation);
  json.object([&] {
    for (const auto &[key, value] : members) {
      json.attributeBegin(key);
      json.rawValue(value);
      json.attributeEnd();
    }
    diagnostics.write("diagnostics", json);
    if (options.command != Command::Check)
      return;
    results.write("results", json);
    objects.write("objects", json);
  });
  llvm::outs() << "\n";
}

} // namespace

std::unique_ptr<Report> makeJsonReport(const Options &options) {
  return std::make_unique<JsonReport>(options);
}

} // namespace parley
