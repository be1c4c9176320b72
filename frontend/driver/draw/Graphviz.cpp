#include "frontend/driver/draw/Graphviz.h"

#include "ir/source/Files.h"
#include "ir/support/Text.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <thread>

namespace parley {
namespace {

/// Gives the exit status. It polls, as LLVM's own time limit is a signal that may reach any thread.
int waitFor(const llvm::sys::ProcessInfo &child, const Budget &budget, std::string &failure) {
  while (true) {
    if (budget.stopped()) {
      kill(child.Pid, SIGKILL);
      llvm::sys::Wait(child, std::nullopt);
      budget.check();
    }
    llvm::sys::ProcessInfo ended = llvm::sys::Wait(child, 0, &failure);
    if (ended.Pid != llvm::sys::ProcessInfo::InvalidPid || !failure.empty())
      return ended.ReturnCode;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

/// Gives the SVG that `program` makes, with its files in `folder`.
std::string runDot(llvm::StringRef program, llvm::StringRef dot, const std::string &folder,
                   Budget &budget, Diagnostics &diagnostics) {
  std::string input = folder + "/in";
  std::string output = folder + "/out";
  std::string log = folder + "/log";
  if (std::optional<Diagnostic> error = writeFile(input, dot)) {
    diagnostics.add(*error);
    return "";
  }
  std::string failure;
  llvm::sys::ProcessInfo child = llvm::sys::ExecuteNoWait(program, {program, "-Tsvg"}, std::nullopt,
                                                          {input, output, log}, 0, &failure);
  int status =
      child.Pid == llvm::sys::ProcessInfo::InvalidPid ? -1 : waitFor(child, budget, failure);

  if (status == 0) {
    auto svg = readFile(output, {}, diagnostics);
    if (!svg)
      return "";
    if (svg->getBuffer().rtrim().ends_with("</svg>"))
      return svg->getBuffer().str();
    // It does not notice every failed write.
    failure = "its output in " + quote(folder) + " was cut short; is the disk full?";
  }
  if (failure.empty())
    failure = "it exited with status " + std::to_string(status);
  Diagnostic &error = diagnostics.report(Code::Io, {}, "Graphviz's 'dot' failed: " + failure);
  if (auto said = llvm::MemoryBuffer::getFile(log); said && (*said)->getBufferSize() > 0)
    error.note({}, "it said: " + (*said)->getBuffer().trim().split('\n').first);
  return "";
}

} // namespace

bool hasGraphviz() { return bool(llvm::sys::findProgramByName("dot")); }

std::string renderWithGraphviz(llvm::StringRef dot, Budget &budget, Diagnostics &diagnostics) {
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
  return runDot(*program, dot, folder.str().str(), budget, diagnostics);
}

} // namespace parley
