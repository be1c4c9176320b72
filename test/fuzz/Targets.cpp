#include "test/fuzz/Targets.h"

#include "frontend/driver/Commands.h"
#include "frontend/lsp/Server.h"
#include "test/fuzz/Scratch.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ErrorHandling.h"

#include <csignal>
#include <cstdio>

namespace parley::fuzz {
namespace {

class FaultDetector : public Report {
  void print(const Diagnostic &diagnostic) override {
    if (diagnostic.code == Code::Internal)
      llvm::reportFatalInternalError(llvm::Twine(diagnostic.message));
  }
};

/// Limits what follows the reading, which is not what the time is for.
Options briefly(Command command, llvm::StringRef file) {
  return {.command = command, .files = {file.str()}, .timeout = 0.1};
}

ExitStatus runSession(const Options &options, llvm::function_ref<void(Session &)> work) {
  static Watchdog watchdog(UINT64_MAX);
  std::unique_ptr<Report> report = makeReport(options);
  report->copyTo(std::make_unique<FaultDetector>());
  Session session(options, *report, watchdog);
  try {
    runConfined([&] { work(session); });
  } catch (const Undecided &) {
    // The time ran out while the input was read.
    report->noteUnknown();
  }
  report->finish();
  // The watchdog has taken Ctrl-C from libFuzzer.
  if (Watchdog::interrupted())
    std::raise(SIGTERM);
  return report->exitStatus();
}

/// Runs the command on each model of its file.
void runOnModels(const Options &options, void (*command)(Session &)) {
  std::vector<std::string> models = options.files;
  for (size_t index = 0; index < models.size(); ++index)
    runSession(options, [&](Session &session) {
      session.load(models[index]);
      llvm::append_range(models, session.compilation.otherModels());
      command(session);
    });
}

Target compileAs(llvm::StringRef file) {
  return [file](llvm::StringRef input) {
    save(file, input);
    runOnModels(briefly(Command::Compile, file), runCompile);
  };
}

void check(llvm::StringRef input) {
  save("input.parley", input);
  runOnModels(briefly(Command::Check, "input.parley"), runCheck);
}

void formatTwice(llvm::StringRef input) {
  save("input.parley", input);
  Options options = briefly(Command::Fmt, "input.parley");
  auto format = [](Session &session) { runFmt(session, "input.parley"); };
  if (runSession(options, format) != ExitStatus::Success)
    return;
  options.onlyCheck = true;
  ExitStatus status = runSession(options, format);
  if (status != ExitStatus::Success && status != ExitStatus::Unknown)
    llvm::reportFatalInternalError("fmt does not accept its own output");
}

/// The first line names an object of `replayed.parley`, and the rest is the log.
void replay(llvm::StringRef input) {
  auto [object, log] = input.split('\n');
  save("input.log", log);
  Options options = briefly(Command::Simulate, "replayed.parley");
  options.object = object.str();
  options.replay = "input.log";
  runOnModels(options, runSimulate);
}

/// Gives each line that begins with a brace its header, as few mutations would keep a length right.
std::string frameMessages(llvm::StringRef input) {
  std::string stream;
  for (llvm::StringRef line : llvm::split(input, '\n'))
    stream += line.starts_with("{")
                  ? "Content-Length: " + std::to_string(line.size()) + "\r\n\r\n" + line.str()
                  : line.str() + "\n";
  return stream;
}

/// The server never waits for a file, and so starts no checks in the background.
void serve(llvm::StringRef input) {
  save("input.rpc", frameMessages(input));
  if (!std::freopen("input.rpc", "r", stdin) || !std::freopen("output.rpc", "w", stdout))
    llvm::reportFatalUsageError("cannot connect to the server");
  runConfined([] { runLanguageServer({.command = Command::Lsp}); });
  std::string output = load("output.rpc");
  for (llvm::StringRef fault : {R"("code":-32603)", R"("code":"internal")"})
    if (llvm::StringRef(output).contains(fault))
      llvm::reportFatalInternalError("the server tells of an internal error in output.rpc");
}

} // namespace

Target findTarget(llvm::StringRef name) {
  return llvm::StringSwitch<Target>(name)
      .Case("parley", compileAs("input.parley"))
      .Case("check", check)
      .Case("fmt", formatTwice)
      .Case("z120", compileAs("input.mpr"))
      .Case("kmc", compileAs("input.fsm"))
      .Case("mermaid", compileAs("input.mmd"))
      .Case("plantuml", compileAs("input.puml"))
      .Case("mscgen", compileAs("input.mscin"))
      .Case("markdown", compileAs("input.md"))
      .Case("replay", replay)
      .Case("lsp", serve)
      .Default(nullptr);
}

} // namespace parley::fuzz
