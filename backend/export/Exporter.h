// What the writers of all formats share: the graph, the plain text of its names, and warnings.

#pragma once

#include "backend/checks/Query.h"
#include "ir/graph/Graph.h"

#include "llvm/ADT/StringSet.h"

namespace parley::exporting {

class Exporter {
public:
  /// `format` is its name, for warnings.
  Exporter(ObjectId id, llvm::StringRef format, const Query &query, Diagnostics &diagnostics);

  const Query &query;
  const Vocabulary &vocabulary;
  const Object &object;
  const Graph &graph;
  const bool isSafe;
  /// Those that the graph mentions, in the order of their declarations.
  std::vector<ProcessId> processes;

  /// Without backticks: `Worker[1]`, `200 OK`, `Ballot(yes)`.
  std::string title() const;
  const std::string &nameOf(ProcessId process) const { return processNames.at(process); }
  const std::string &nameOf(LabelId label) const { return labelNames.at(label); }

  /// Warns, once for each `what`, that the format cannot say it, and what is written `instead`.
  void lose(Loc loc, const llvm::Twine &what, llvm::StringRef instead);

private:
  /// `taken` has the names of the same kind.
  std::string claim(llvm::StringRef spelling, Loc loc, llvm::StringSet<> &taken);

  llvm::StringRef format;
  Diagnostics &diagnostics;
  llvm::DenseMap<ProcessId, std::string> processNames;
  llvm::DenseMap<LabelId, std::string> labelNames;
  llvm::StringSet<> reported;
};

std::string writeMermaid(Exporter &exporter);
std::string writePlantUml(Exporter &exporter);
std::string writeMscgen(Exporter &exporter);
std::string writeZ120(Exporter &exporter);

} // namespace parley::exporting
