#include "frontend/driver/draw/Graphviz.h"

#include "ir/source/Files.h"
#include "ir/support/Budget.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

#include <chrono>
#include <cmath>

namespace parley {
namespace {

/// Gives the SVG that `program` makes, with its files in `folder`.
std::string runDot(llvm::StringRef program, llvm::StringRef dot, const std::string &folder,
                   std::optional<double> timeLimit, Diagnostics &diagnostics) {
  std::string input = folder + "/in";
  std::string output = folder + "/out";
  std::string log = folder + "/log";
  if (std::optional<Diagnostic> error = writeFile(input, dot)) {
    diagnostics.add(*error);
    return "";
  }
  // Zero waits for ever.
  auto seconds = unsigned(std::ceil(std::min<double>(timeLimit.value_or(0), INT32_MAX)));
  auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(seconds);
  std::string failure;
  int status = llvm::sys::ExecuteAndWait(program, {program, "-Tsvg"}, std::nullopt,
                                         {input, output, log}, seconds, 0, &failure);
  if (status != 0 && timeLimit && std::chrono::steady_clock::now() >= deadline)
    throw Undecided("Graphviz did not finish within the time limit");

  auto text = readFile(status == 0 ? output : log, {}, diagnostics);
  if (!text)
    return "";
  if (status == 0)
    return text->getBuffer().str();
  if (failure.empty())
    failure = "it exited with status " + std::to_string(status);
  Diagnostic &error = diagnostics.report(Code::Io, {}, "Graphviz's 'dot' failed: " + failure);
  if (llvm::StringRef said = text->getBuffer().trim().split('\n').first; !said.empty())
    error.note({}, "it said: " + said);
  return "";
}

} // namespace

bool hasGraphviz() { return bool(llvm::sys::findProgramByName("dot")); }

std::string renderWithGraphviz(llvm::StringRef dot, std::optional<double> timeLimit,
                               Diagnostics &diagnostics) {
  llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName("dot");
  if (!program) {
    diagnostics.report(Code::Io, {}, "this picture needs Graphviz, but 'dot' is not on the PATH")
        .note({}, "install the package 'graphviz', or write a .dot file to lay out elsewhere");
    return "";
  }
  llvm::SmallString<128> folder;
  if (std::error_code error = llvm::sys::fs::createUniqueDirectory("parley", folder)) {
    diagnostics.report(Code::Io, {}, "cannot make a temporary folder: " + error.message());
    return "";
  }
  llvm::scope_exit cleanUp([&] { std::ignore = llvm::sys::fs::remove_directories(folder); });
  return runDot(*program, dot, folder.str().str(), timeLimit, diagnostics);
}

} // namespace parley
