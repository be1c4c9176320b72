// A thread that stops a budget at the time limit, at the memory limit and on Ctrl-C, and shows the
// progress of long work on a terminal.

#pragma once

#include "ir/support/Budget.h"

#include "llvm/ADT/StringRef.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

namespace parley {

class Watchdog {
public:
  explicit Watchdog(uint64_t memoryLimit);
  ~Watchdog() { rest(); }

  /// Ends the thread until the next job, as a process that forks must. Call it between jobs.
  void rest();

  /// Whether the user has pressed Ctrl-C. All later budgets are spent from the start.
  static bool interrupted();

  /// A budget that is watched for as long as this object lives. There is one at a time.
  class Job {
  public:
    /// It may use `leastMemory` bytes even if the watchdog's limit is lower.
    Job(Watchdog &watchdog, llvm::StringRef title, std::optional<double> timeLimit,
        uint64_t leastMemory = 0);
    ~Job();

    Budget budget;
    double seconds() const;

  private:
    friend Watchdog;
    void enforceLimits();
    void showProgress(uint64_t memory);

    Watchdog &watchdog;
    llvm::StringRef title;
    std::optional<double> timeLimit;
    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
    /// When the progress line was last drawn, in seconds from the start.
    std::optional<double> shownAt;
    bool usedMuchMemory = false;
  };

  /// The job of reading a file. Limits that are meant for the searches should still leave each
  /// assertion its verdict, so it gets some time and memory whatever they are.
  Job beginReading(std::optional<double> timeLimit);

private:
  void watch();

  uint64_t memoryLimit;
  bool onTerminal;
  std::mutex mutex;
  std::condition_variable closing;
  bool closed = false;
  Job *job = nullptr;
  std::thread thread;
};

} // namespace parley
