#include "frontend/lsp/Worker.h"

#include "frontend/lsp/Connection.h"

#include "llvm/Support/Errno.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace parley::lsp {
namespace {

/// The workers that have been killed and not yet waited for. The server may have inherited other
/// children, which are none of its business.
std::vector<pid_t> cancelledWorkers;

/// `options` are those of `waitpid`.
void clearAwayCancelled(int options) {
  std::erase_if(cancelledWorkers, [&](pid_t process) {
    return llvm::sys::RetryAfterSignal(-1, waitpid, process, nullptr, options) != 0;
  });
}

[[noreturn]] void runInCopy(llvm::function_ref<void(llvm::raw_ostream &)> work, int output) {
  constexpr int lowPriority = 10;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setpriority(PRIO_PROCESS, 0, lowPriority);
  // The connection to the editor is the server's alone.
  close(STDIN_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  llvm::raw_fd_ostream out(output, /*shouldClose=*/false, /*unbuffered=*/true);
  try {
    work(out);
  } catch (...) {
    _exit(EXIT_FAILURE);
  }
  _exit(EXIT_SUCCESS);
}

} // namespace

Worker::Worker(llvm::function_ref<void(llvm::raw_ostream &)> work) {
  clearAwayCancelled(WNOHANG);
  std::array<int, 2> ends;
  if (pipe(ends.data()) != 0)
    throw std::system_error(llvm::errnoAsErrorCode());
  process = fork();
  std::error_code error = llvm::errnoAsErrorCode();
  if (process == 0)
    runInCopy(work, ends[1]);
  close(ends[1]);
  output = ends[0];
  if (process < 0) {
    close(output);
    throw std::system_error(error);
  }
}

Worker::~Worker() {
  if (current == State::Running) {
    kill(process, SIGKILL);
    cancelledWorkers.push_back(process);
  }
  close(output);
}

void Worker::waitForCancelled() { clearAwayCancelled(0); }

std::vector<std::string> Worker::receive() {
  if (!readSome(output, partialLine)) {
    int status = 0;
    llvm::sys::RetryAfterSignal(-1, waitpid, process, &status, 0);
    current = status == 0 ? State::Finished : State::Crashed;
  }
  std::vector<std::string> lines;
  size_t begin = 0;
  for (size_t end; (end = partialLine.find('\n', begin)) != std::string::npos; begin = end + 1)
    lines.push_back(partialLine.substr(begin, end - begin));
  partialLine.erase(0, begin);
  return lines;
}

} // namespace parley::lsp
