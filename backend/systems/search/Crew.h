// Threads that work through numbered tasks together with their caller. `llvm::ThreadPool` ends the
// program if the system refuses it a thread; a crew goes on with those that it has.

#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace parley {

class Crew {
public:
  /// Starts up to that many threads.
  explicit Crew(unsigned helperCount);
  ~Crew();

  /// Calls `task` with each number below `count`. When all are done, throws what one of them threw.
  void run(size_t count, llvm::function_ref<void(size_t)> task);

private:
  void help();
  void takeTasks(std::unique_lock<std::mutex> &lock);

  std::mutex mutex;
  std::condition_variable hasWork;
  std::condition_variable isDone;
  llvm::function_ref<void(size_t)> currentTask;
  size_t unstarted = 0;
  size_t unfinished = 0;
  std::exception_ptr failure;
  bool isDismissed = false;
  std::vector<std::thread> helpers;
};

} // namespace parley
