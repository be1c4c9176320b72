#include "frontend/driver/run/Watchdog.h"

#include "frontend/driver/run/Memory.h"
#include "ir/support/Display.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

#include <csignal>

namespace parley {
namespace {

constexpr std::chrono::milliseconds tick(10);
constexpr llvm::StringLiteral clearLine = "\r\033[K";

using Clock = std::chrono::steady_clock;

/// Whether a watchdog is there to act on Ctrl-C.
std::atomic<bool> isWatching = false;
/// In ticks of the clock, or 0 until there has been one.
std::atomic<Clock::rep> firstInterrupt = 0;

/// Ctrl-C a second time ends the process, but some tools send their one signal twice.
void noteInterrupt(int) {
  constexpr std::chrono::milliseconds grace(500);
  Clock::duration now = Clock::now().time_since_epoch();
  if (isWatching && !Watchdog::interrupted())
    firstInterrupt = now.count();
  if (now - Clock::duration(firstInterrupt) > grace) {
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
  }
}

} // namespace

Watchdog::Watchdog(uint64_t memoryLimit)
    : memoryLimit(memoryLimit), onTerminal(llvm::sys::Process::StandardErrHasColors()) {}

void Watchdog::rest() {
  isWatching = false;
  {
    std::lock_guard lock(mutex);
    closed = true;
  }
  closing.notify_one();
  if (thread.joinable())
    thread.join();
  closed = false;
}

Watchdog::Job Watchdog::beginReading(std::optional<double> timeLimit) {
  constexpr double leastSeconds = 1;
  constexpr uint64_t leastMemory = uint64_t(64) << 20;
  if (timeLimit)
    timeLimit = std::max(*timeLimit, leastSeconds);
  return {*this, /*title=*/"", timeLimit, leastMemory};
}

bool Watchdog::interrupted() { return firstInterrupt != 0; }

void Watchdog::watch() {
  std::unique_lock lock(mutex);
  while (!closing.wait_for(lock, tick, [&] { return closed; })) {
    try {
      if (job)
        job->enforceLimits();
    } catch (const std::bad_alloc &) {
      job->budget.stop(Budget::Stop::Memory);
    }
  }
}

Watchdog::Job::Job(Watchdog &watchdog, llvm::StringRef title, std::optional<double> timeLimit,
                   uint64_t leastMemory)
    : budget(std::max(watchdog.memoryLimit, leastMemory)), watchdog(watchdog), title(title),
      timeLimit(timeLimit) {
  isWatching = true;
  static std::once_flag handled;
  std::call_once(handled, [] { std::signal(SIGINT, noteInterrupt); });
  if (interrupted())
    budget.stop(Budget::Stop::Interrupt);
  if (!watchdog.thread.joinable())
    watchdog.thread = std::thread([&watchdog] { watchdog.watch(); });
  std::lock_guard lock(watchdog.mutex);
  watchdog.job = this;
}

Watchdog::Job::~Job() {
  std::lock_guard lock(watchdog.mutex);
  watchdog.job = nullptr;
  if (shownAt)
    llvm::errs() << clearLine;
  // What a large job has freed must not count against the next one.
  if (usedMuchMemory || budget.stopped())
    releaseFreedMemory();
}

double Watchdog::Job::seconds() const {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

void Watchdog::Job::enforceLimits() {
  if (budget.stopped())
    return;
  uint64_t memory = residentMemory();
  usedMuchMemory = memory > watchdog.memoryLimit / 4;
  budget.noteMemoryInUse(memory);
  if (timeLimit && seconds() >= *timeLimit)
    budget.stop(Budget::Stop::Time);
  if (interrupted())
    budget.stop(Budget::Stop::Interrupt);
  if (watchdog.onTerminal && !title.empty())
    showProgress(memory);
}

void Watchdog::Job::showProgress(uint64_t memory) {
  constexpr double firstAfter = 1;
  constexpr double interval = 0.2;
  constexpr unsigned titleWidth = 36;
  double now = seconds();
  if (now < (shownAt ? *shownAt + interval : firstAfter))
    return;
  shownAt = now;
  llvm::errs() << llvm::formatv("{0}{1}: {2:N} states, {3:N} MB, {4} s", clearLine,
                                shorten(visible(title), titleWidth), budget.states(), memory >> 20,
                                unsigned(now))
                      .str();
}

} // namespace parley
