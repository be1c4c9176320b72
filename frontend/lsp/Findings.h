// What `parley check` reports about a file, in the form in which an editor is given it.

#pragma once

#include "frontend/driver/report/Report.h"
#include "frontend/lsp/Places.h"

#include "llvm/ADT/DenseMap.h"

namespace parley::lsp {

/// A diagnostic. One about an imported file stands at the import.
struct Finding {
  Range range;
  std::string code;
  std::string message;
  bool isError = false;
  bool canBeAllowed = false;
  /// As in `Diagnostic`, but only where `range` is the text that is at fault.
  std::string replacement;
  std::string missingKind;
  /// The notes and the steps of the witness, as the protocol's related information.
  std::vector<json::Value> related;
  /// The witness, drawn in text.
  std::string diagram;
};

/// The verdict on an assertion, or the line on an object of a file that has no assertion.
struct Judgement {
  Range range;
  /// Where the label is shown.
  Position anchor;
  std::string label;
  /// Markdown.
  std::string explanation;
  bool isPending = false;
};

struct Findings {
  std::vector<Finding> diagnostics;
  /// In the order of the text.
  std::vector<Judgement> verdicts;

  /// A later verdict on the same range replaces the earlier.
  void add(Findings later);
};

/// The protocol's diagnostic.
json::Value toDiagnostic(const Finding &finding);
/// These two carry findings from one process to another.
json::Value toJSON(const Findings &findings);
bool fromJSON(const json::Value &value, Findings &findings, json::Path path);

/// The report of a session on an open file.
class Collector final : public Report {
public:
  explicit Collector(const Files &files) : files(files) {}

  /// Call it once the file is loaded. Adds a pending verdict for each assertion.
  void begin(Compilation &loaded);
  Findings take() { return std::exchange(found, {}); }
  /// Called whenever there is more to take.
  std::function<void()> onFinding = [] {};

private:
  void print(const Diagnostic &diagnostic) override;
  void print(const Result &result) override;
  void print(const Description &description) override;
  bool isInOpenFile(Loc loc) const;
  Loc placeOf(const Diagnostic &diagnostic) const;
  void addRelated(Finding &finding, Loc loc, const std::string &message) const;
  std::string draw(const Witness &witness, Code code) const;
  Judgement judgement(Loc loc, std::string label) const;

  const Files &files;
  std::optional<Places> places;
  /// The file that is open, and for each other file the import in it that leads there.
  const SourceFile *openFile = nullptr;
  llvm::DenseMap<const SourceFile *, Loc> imports;
  Findings found;
  size_t shown = 0;
};

} // namespace parley::lsp
