#include "frontend/driver/Help.h"

#include "backend/graphs/Passes.h"
#include "frontend/driver/Warnings.h"

#include "llvm/ADT/StringExtras.h"

namespace parley {
namespace {

/// Goes on from `line`, with no word to the left of `column`.
std::string wrapAfter(std::string line, llvm::StringRef words, size_t column) {
  constexpr size_t width = 100;
  std::string text;
  for (llvm::StringRef word : llvm::split(words, ' ')) {
    if (line.size() + 1 + word.size() > width)
      text += std::exchange(line, "") + "\n";
    line.resize(std::max(line.empty() ? 0 : line.size() + 1, column), ' ');
    line += word;
  }
  return text + line + "\n";
}

/// A term, and its description in a column beside it.
std::string entry(llvm::StringRef term, llvm::StringRef description) {
  constexpr size_t column = 37;
  return wrapAfter("  " + term.str() + " ", description, column);
}

std::string listCodes(llvm::function_ref<bool(Code)> isWanted) {
  std::string text;
  for (const CodeInfo &info : allCodes()) {
    llvm::StringRef flag = info.level == Level::ExtraWarning ? " (-Wall)" : "";
    if (isWanted(info.code))
      text += entry((info.name + flag).str(), info.explanation);
  }
  return text;
}

std::string listOperationsAndWarnings() {
  return "Checks:\n" + listOperations([](const Operation &row) { return row.isCheck(); }) + "\n" +
         helpOnDerivedObjects() + "\n\nWarnings:\n" + listCodes(isWarning);
}

} // namespace

std::string wrap(llvm::StringRef text) { return wrapAfter("", text, 0); }

std::vector<Operation> documentedOperations() {
  std::vector<Operation> rows;
  for (const Operation &row : allOperations())
    if (std::none_of(&row + 1, allOperations().end(), [&](const Operation &later) {
          return later.name == row.name && later.summary == row.summary;
        }))
      rows.push_back(row);
  return rows;
}

std::string listOperations(llvm::function_ref<bool(const Operation &)> isWanted) {
  std::string text;
  for (const Operation &operation : documentedOperations())
    if (isWanted(operation))
      text += entry(operation.usage(), operation.summary);
  return text;
}

std::string helpOnChecks() {
  std::string text = listOperationsAndWarnings() + "\nExit status:";
  for (auto [status, meaning] : llvm::enumerate(exitStatusMeanings))
    text += ("\n  " + llvm::Twine(status) + "  " + meaning).str();
  return text;
}

std::string helpOnTopics() {
  return listOperationsAndWarnings() + "\nErrors:\n" +
         listCodes([](Code code) { return !isWarning(code); }) +
         "\n'parley explain NAME' says more about any of these, with an example.";
}

std::string helpOnDerivedObjects() {
  std::string text = "Derived objects:\n" +
                     listOperations([](const Operation &row) { return !row.isCheck(); }) + "\n" +
                     wrap(argumentLegend);
  text.pop_back();
  return text;
}

std::string helpOnPasses() {
  std::string text = "Passes:\n";
  for (const GraphPass &pass : graphPasses())
    text += entry(pass.name, pass.summary);
  text.pop_back();
  return text;
}

} // namespace parley
