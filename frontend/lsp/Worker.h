// Work in the background, in a copy of this process. The copy starts with the file already
// elaborated. It can be stopped at any instant, gives all its memory back, and cannot take the
// server down with it.

#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <sys/types.h>

#include <string>
#include <vector>

namespace parley::lsp {

class Worker {
public:
  /// No other thread may be at work, as the copy has only this one. Throws `std::system_error`.
  /// There is one worker at a time.
  explicit Worker(llvm::function_ref<void(llvm::raw_ostream &)> work);
  /// Cancels the work, and does not wait while its memory is freed.
  ~Worker();
  Worker(const Worker &) = delete;

  /// Waits until the cancelled workers are gone, so that none outlives the server.
  static void waitForCancelled();

  /// What to poll before `receive`.
  int descriptor() const { return output; }
  /// The whole lines that the work has written since the last call.
  std::vector<std::string> receive();

  enum class State : uint8_t { Running, Finished, Crashed };
  State state() const { return current; }

private:
  pid_t process = 0;
  int output = -1;
  std::string partialLine;
  State current = State::Running;
};

} // namespace parley::lsp
