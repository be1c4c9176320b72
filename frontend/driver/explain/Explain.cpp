#include "frontend/driver/explain/Explain.h"

#include "frontend/driver/Help.h"
#include "frontend/driver/explain/Pages.h"
#include "ir/support/Text.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace parley {
namespace {

llvm::StringRef describe(Level level) {
  static constexpr llvm::StringLiteral levels[] = {"an error, with exit status 2",
                                                   "an error, with exit status 1", "a warning",
                                                   "a warning that -Wall turns on"};
  return levels[size_t(level)];
}

std::string explainCode(Code code) {
  const CodeInfo &info = infoOf(code);
  return ("[" + info.name + "] is " + describe(info.level) + ".\n\n" + wrap(info.explanation) +
          "\n" + toPlainText(pageOn(code)))
      .str();
}

std::optional<std::string> explainOperation(llvm::StringRef name) {
  auto isNamed = [&](const Operation &row) { return row.name == name; };
  const Operation *first = llvm::find_if(allOperations(), isNamed);
  if (first == allOperations().end())
    return std::nullopt;
  return (name + (first->isCheck() ? " is a check.\n\n" : " is a derived object.\n\n") +
          listOperations(isNamed) + "\n" + toPlainText(pageOn(*first)))
      .str();
}

/// Takes a code in the brackets that a diagnostic gives it, and either kind of dash in any name.
std::string respell(llvm::StringRef topic, char dash) {
  topic = topic.trim("[]");
  std::string name = topic.lower();
  std::ranges::replace_if(name, [](char letter) { return letter == '-' || letter == '_'; }, dash);
  return name;
}

} // namespace

std::vector<llvm::StringRef> explainedTopics() {
  llvm::SetVector<llvm::StringRef, std::vector<llvm::StringRef>> topics;
  for (const Operation &operation : allOperations())
    topics.insert(operation.name);
  for (const CodeInfo &info : allCodes())
    topics.insert(info.name);
  return topics.takeVector();
}

void runExplain(const std::optional<std::string> &topic, Report &report) {
  if (!topic) {
    llvm::outs() << helpOnTopics() << "\n";
    return;
  }
  // `reachable` is both a diagnostic and a derived object.
  std::vector<std::string> pages;
  if (std::optional<Code> code = findCode(respell(*topic, '-')))
    pages.push_back(explainCode(*code));
  if (std::optional<std::string> page = explainOperation(respell(*topic, '_')))
    pages.push_back(*page);
  llvm::outs() << llvm::join(pages, "\n");
  if (pages.empty())
    report.add(Diagnostic{Code::Usage,
                          {},
                          "there is no diagnostic, check or derived object " + quote(*topic) +
                              didYouMean(*topic, explainedTopics()),
                          {{{}, "'parley explain' lists them"}}});
}

} // namespace parley
