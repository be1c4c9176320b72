// Writes mscgen, which has crossing messages but no frames.

#include "backend/export/Rows.h"
#include "ir/graph/Structure.h"
#include "ir/support/Draft.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::exporting {
namespace {

class MscgenWriter {
public:
  explicit MscgenWriter(Exporter &exporter) : exporter(exporter) {}

  std::string write();

private:
  std::string spellText(llvm::StringRef text, Loc loc);
  std::string spellEntity(ProcessId process);
  std::string spellArrow(const Row &row);
  std::string spellDivider(const Row &row);

  Exporter &exporter;
  /// A `par` of separate processes has the scenarios of its branches in sequence.
  bool hasSharingPar =
      llvm::is_contained(findSharingBranches(exporter.graph, exporter.vocabulary), true);
};

std::string MscgenWriter::spellText(llvm::StringRef text, Loc loc) {
  std::string spelling = "\"";
  for (; !text.empty(); text = text.drop_front()) {
    // A backslash has no escape of its own.
    if (text.starts_with("\\n") || text == "\\") {
      exporter.lose(loc, "a backslash before an 'n' or at the end of a name", "a slash is written");
      spelling += '/';
    } else {
      spelling += text.front() == '"' ? "\\\"" : text.take_front();
    }
  }
  return spelling + '"';
}

std::string MscgenWriter::spellEntity(ProcessId process) {
  const std::string &name = exporter.nameOf(process);
  if (name != "*")
    return spellText(name, {});
  exporter.lose({}, "a process called '*'", "it is called '(*)'");
  return "\"(*)\"";
}

std::string MscgenWriter::spellArrow(const Row &row) {
  if (row.kind == Row::Kind::Departure && row.drop == 0)
    exporter.lose(row.loc, "that a message crosses the edge of a block", "it arrives at once");
  return spellEntity(row.event.process) + " -> " + spellEntity(row.target()) +
         " [label=" + spellText(exporter.nameOf(row.event.label), row.loc) +
         (row.drop > 0 ? ", arcskip=\"" + llvm::utostr(row.drop) + "\"]" : "]");
}

std::string MscgenWriter::spellDivider(const Row &row) {
  std::string label = row.keyword().str();
  if (row.kind == Row::Kind::Open && (label != "par" || hasSharingPar))
    exporter.lose(row.loc, "a choice, a loop or a 'par'",
                  "the branches follow one another, between labelled lines");
  if (row.kind == Row::Kind::Divide)
    label = label == "par" ? "and" : "else";
  else if (row.kind == Row::Kind::Close)
    label = "end " + label;
  return "--- [label=" + spellText(row.caption.empty() ? label : row.caption, row.loc) + "]";
}

std::string MscgenWriter::write() {
  // A chart needs at least one entity and one row.
  std::vector<std::string> entities;
  entities.reserve(exporter.processes.size());
  for (ProcessId process : exporter.processes)
    entities.push_back(spellEntity(process));
  Draft out(exporter.query.budget);
  out << "# " << exporter.title() << "\nmsc {\n  "
      << (entities.empty() ? "nobody" : llvm::join(entities, ", ")) << ";\n\n  |||;\n";
  for (const Row &row : layOutRows(exporter)) {
    if (row.kind == Row::Kind::Arrival)
      out << "  |||;\n";
    else if (row.kind == Row::Kind::Arrow || row.kind == Row::Kind::Departure)
      out << "  " << spellArrow(row) << ";\n";
    else
      out << "  " << spellDivider(row) << ";\n";
  }
  out << "}\n";
  return out.take();
}

} // namespace

std::string writeMscgen(Exporter &exporter) { return MscgenWriter(exporter).write(); }

} // namespace parley::exporting
