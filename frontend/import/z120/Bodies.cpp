#include "frontend/import/z120/Bodies.h"

#include "ir/support/Limits.h"
#include "ir/support/Text.h"

namespace parley::z120 {

using Kind = Statement::Kind;

void reject(File &file, Code code, Loc loc, const llvm::Twine &message) {
  file.importer.diagnostics.report(code, loc, message);
  throw BrokenChart();
}

bool isHighLevel(llvm::ArrayRef<Statement> body) {
  return llvm::any_of(body, [](const Statement &statement) {
    return !statement.successors.empty() || statement.kind == Kind::Final;
  });
}

std::vector<llvm::StringRef> instancesOf(llvm::ArrayRef<Statement> body) {
  std::vector<llvm::StringRef> instances;
  for (const Statement &statement : body)
    if (!meansAll(statement.owners))
      llvm::append_range(instances, statement.owners);
  return instances;
}

void checkBelongs(File &file, const Statement &statement, const Statement *opening) {
  if (!opening)
    reject(file, Code::Syntax, statement.loc,
           "there is no open " + quote(statement.verb.lower()) + " here");
  if (opening->composition != statement.composition)
    rejectUnclosed(file, *opening);
}

void checkNesting(File &file, const Statement &opening, size_t depth) {
  if (depth > limits::nesting)
    file.importer.refuse(opening.loc, "inline expressions are nested past the limit of " +
                                          countOf(limits::nesting, "level"));
}

void rejectUnclosed(File &file, const Statement &opening) {
  std::string verb = opening.verb.lower();
  std::string closing = opening.kind == Kind::Inline ? verb + " end" : "end" + verb;
  reject(file, Code::Syntax, opening.loc,
         "this " + quote(verb) + " is not closed by " + quote(closing));
}

} // namespace parley::z120
