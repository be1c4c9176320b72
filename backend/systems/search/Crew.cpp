#include "backend/systems/search/Crew.h"

#include <sys/resource.h>

#include <algorithm>
#include <utility>

namespace parley {
namespace {

/// Under `ulimit -v`, stacks of the usual 8 MB must leave most of the address space to the states.
uint64_t affordableThreads() {
  constexpr uint64_t spaceForEach = uint64_t(64) << 20;
  rlimit addressSpace = {};
  getrlimit(RLIMIT_AS, &addressSpace);
  return addressSpace.rlim_cur / spaceForEach;
}

} // namespace

Crew::Crew(unsigned helperCount) {
  size_t wanted = std::min<uint64_t>(helperCount, affordableThreads());
  helpers.reserve(wanted);
  try {
    while (helpers.size() < wanted)
      helpers.emplace_back([this] { help(); });
  } catch (const std::exception &) {
    // The caller alone is enough to do all the work.
    return;
  }
}

Crew::~Crew() {
  {
    std::lock_guard lock(mutex);
    isDismissed = true;
  }
  hasWork.notify_all();
  for (std::thread &helper : helpers)
    helper.join();
}

void Crew::run(size_t count, llvm::function_ref<void(size_t)> task) {
  std::unique_lock lock(mutex);
  currentTask = task;
  unstarted = unfinished = count;
  hasWork.notify_all();
  takeTasks(lock);
  isDone.wait(lock, [&] { return unfinished == 0; });
  if (failure)
    std::rethrow_exception(std::exchange(failure, nullptr));
}

void Crew::help() {
  std::unique_lock lock(mutex);
  while (!isDismissed) {
    takeTasks(lock);
    hasWork.wait(lock, [&] { return isDismissed || unstarted > 0; });
  }
}

void Crew::takeTasks(std::unique_lock<std::mutex> &lock) {
  while (unstarted > 0) {
    size_t number = --unstarted;
    std::exception_ptr thrown;
    lock.unlock();
    try {
      currentTask(number);
    } catch (...) {
      thrown = std::current_exception();
    }
    lock.lock();
    if (thrown)
      failure = thrown;
    if (--unfinished == 0)
      isDone.notify_one();
  }
}

} // namespace parley
