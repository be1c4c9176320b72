#include "frontend/driver/draw/Graphviz.h"

#include "backend/draw/nodes/Dot.h"
#include "frontend/driver/run/Watchdog.h"
#include "ir/source/Files.h"
#include "ir/support/Digraph.h"
#include "ir/support/Text.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <thread>

namespace parley {
namespace {

/// Nodes and edges together. Graphviz can take hours over more.
constexpr size_t mostElements = 3'000;

bool fitsGraphviz(const draw::NodePicture &picture) {
  return picture.vertices.size() + picture.edges.size() <= mostElements;
}

/// Graphviz puts the vertices in rows, and a hidden one wherever an edge passes a row. This counts
/// those, with each vertex one row below the lowest that leads down to it.
size_t countHiddenVertices(const draw::NodePicture &picture) {
  std::vector<Digraph::Arc> arcs;
  arcs.reserve(picture.edges.size());
  for (const draw::Edge &edge : picture.edges)
    arcs.emplace_back(edge.from.index, edge.to.index);
  std::vector<uint32_t> postorder = findComponents({picture.vertices.size(), arcs}).postorder;
  for (auto &[upper, lower] : arcs)
    if (postorder[upper] < postorder[lower])
      std::swap(upper, lower);
  std::ranges::sort(arcs, std::greater(), [&](Digraph::Arc arc) { return postorder[arc.first]; });

  std::vector<size_t> rows(picture.vertices.size());
  for (auto [upper, lower] : arcs)
    rows[lower] = std::max(rows[lower], rows[upper] + (upper != lower));
  size_t count = 0;
  for (auto [upper, lower] : arcs)
    count += rows[lower] - rows[upper] - (upper != lower);
  return count;
}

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
  // Ctrl-C reaches Graphviz too, and may have ended it before the watchdog has noticed.
  if (Watchdog::interrupted())
    budget.stop(Budget::Stop::Interrupt);
  budget.check();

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

bool isQuickToLayOut(const draw::NodePicture &picture) {
  constexpr size_t mostHiddenVertices = 4'000;
  return fitsGraphviz(picture) && countHiddenVertices(picture) <= mostHiddenVertices;
}

std::string renderWithGraphviz(const draw::NodePicture &picture, Budget &budget,
                               Diagnostics &diagnostics) {
  if (!fitsGraphviz(picture)) {
    diagnostics
        .report(Code::Limit, {},
                "the picture has more than " + llvm::Twine(mostElements) +
                    " nodes and edges, which is too many to lay out")
        .note({}, "a .dot file has no such limit");
    return "";
  }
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
  return runDot(*program, draw::toDot(picture, budget), folder.str().str(), budget, diagnostics);
}

} // namespace parley
