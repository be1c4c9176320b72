#include "frontend/driver/Driver.h"

#include "frontend/driver/CommandLine.h"
#include "frontend/driver/Commands.h"
#include "frontend/driver/explain/Explain.h"
#include "frontend/driver/run/Memory.h"
#include "frontend/lsp/Server.h"
#include "ir/support/Limits.h"

#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/thread.h"

#include <csignal>

namespace parley {
namespace {

void dispatch(Session &session, llvm::StringRef path) {
  Command command = session.options.command;
  if (command == Command::Fmt)
    return runFmt(session, path);
  session.load(path);
  if (command == Command::Check)
    runCheck(session);
  else if (command == Command::Draw)
    runDraw(session);
  else if (command == Command::Simulate)
    runSimulate(session);
  else
    runCompile(session);
}

void runCommand(Session &session, const std::string &path) {
  try {
    dispatch(session, path);
  } catch (const Undecided &undecided) {
    session.reportInput();
    session.report(
        {Code::Unknown, {}, "cannot finish reading '" + path + "': " + undecided.what()});
    session.output.noteUnknown();
  } catch (const std::bad_alloc &) {
    session.report({Code::Limit, {}, "the machine ran out of memory on '" + path + "'"});
  } catch (const std::exception &fault) {
    session.report({Code::Internal, {}, fault.what()});
  }
  session.finish();
}

void runOnFiles(const Options &options, Report &report) {
  Watchdog watchdog(options.maxMemory ? *options.maxMemory : defaultMemoryLimit());
  std::unique_ptr<Session> session;
  auto run = [&](const std::string &path, const Session *earlier) {
    session = std::make_unique<Session>(options, report, watchdog, earlier);
    runCommand(*session, path);
  };
  for (const std::string &path : options.files) {
    run(path, nullptr);
    // A question on the command line is about the model that the file stands for.
    if (options.command == Command::Check && options.assertions.empty())
      for (const std::string &model : session->compilation.otherModels().vec())
        run(model, session.get());
  }
  llvm::BuryPointer(std::move(session));
}

void runOnLargeStack(Report &report, llvm::function_ref<void()> work) {
  try {
    llvm::thread(std::optional(limits::stackSize), work).join();
  } catch (const std::exception &failure) {
    report.add({Code::Limit,
                {},
                "cannot start a thread with a stack of " + std::to_string(limits::stackSize >> 20) +
                    " MB of address space: " + failure.what()});
  }
}

/// Returns false if some output was lost.
bool flushOutput(const Options &options) {
  llvm::outs().flush();
  if (std::error_code error = llvm::outs().error())
    makeTextReport(options)->add({Code::Io, {}, "cannot write the output: " + error.message()});
  return !llvm::outs().has_error() && !llvm::errs().has_error();
}

int runCommandLine(const CommandLine &line) {
  const Options &options = line.options;
  std::unique_ptr<Report> report = makeReport(options);
  std::optional<int> serverStatus;
  if (line.error)
    report->add(*line.error);
  else if (options.command == Command::Explain)
    runExplain(options.object, *report);
  else if (options.command == Command::Lsp)
    runOnLargeStack(*report, [&] { serverStatus = runLanguageServer(options); });
  else
    runOnLargeStack(*report, [&] { runOnFiles(options, *report); });
  report->finish();
  return serverStatus.value_or(int(report->exitStatus()));
}

} // namespace

int runDriver(llvm::ArrayRef<const char *> arguments) {
  // A closed pipe then fails a write, as a full disk does, and is reported in the same way.
  std::signal(SIGPIPE, SIG_IGN);
  // So does a file past `ulimit -f`. Ignoring that signal would not last: LLVM installs a handler
  // for it with the first temporary file.
  sigset_t fileTooLarge;
  sigemptyset(&fileTooLarge);
  sigaddset(&fileTooLarge, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &fileTooLarge, nullptr);
  llvm::install_fatal_error_handler(
      [](void *, const char *reason, bool) { throw InternalError(reason); });
  configureAllocator();

  CommandLine line = parseCommandLine(arguments);
  llvm::outs() << line.answer;
  int status = line.answer.empty() ? runCommandLine(line) : int(ExitStatus::Success);
  return flushOutput(line.options) ? status : int(ExitStatus::BadInput);
}

} // namespace parley
