// From the statements between `msc` and `endmsc` to a fragment.

#pragma once

#include "frontend/import/z120/Glossary.h"
#include "frontend/import/z120/Statement.h"

namespace parley::z120 {

/// What reading the charts of one file needs.
struct File {
  Importer &importer;
  Glossary glossary{importer.source.text};
  Diagram diagram;
  /// The instances that have a lifeline in some chart. Any other peer is the environment.
  llvm::StringSet<> lifelines;
};

/// Thrown once an error has been reported that leaves the rest of a chart without meaning.
struct BrokenChart {};
[[noreturn]] void reject(File &file, Code code, Loc loc, const llvm::Twine &message);

bool isHighLevel(llvm::ArrayRef<Statement> body);
FragmentId readHighLevelChart(File &file, llvm::ArrayRef<Statement> body, Loc loc);

/// The instances that a basic chart draws, with repeats.
std::vector<llvm::StringRef> instancesOf(llvm::ArrayRef<Statement> body);
FragmentId readBasicChart(File &file, llvm::ArrayRef<Statement> body, Loc loc);

/// The rules of `alt begin; ... alt; ... alt end;`, which both kinds of chart have.
/// `opening` is the innermost inline expression that is open, if there is one.
void checkBelongs(File &file, const Statement &statement, const Statement *opening);
void checkNesting(File &file, const Statement &opening, size_t depth);
[[noreturn]] void rejectUnclosed(File &file, const Statement &opening);

} // namespace parley::z120
