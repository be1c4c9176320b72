#include "test/support/Examine.h"

#include "test/support/Shrink.h"

#include "llvm/Support/SaveAndRestore.h"

#include <gtest/gtest-spi.h>

#include <csignal>
#include <map>

#include <sys/time.h>

namespace parley::test {
namespace {

struct Attempt {
  Budget budget;
  bool isLeftOut = false;
  /// Of the first failure, if there is one: what tells it from others, and what it says.
  std::string place;
  std::string message;
};

Attempt *running = nullptr;

/// Adds one to a property of the running test.
void countAs(const std::string &property) {
  static std::map<std::pair<const testing::TestInfo *, std::string>, int> counts;
  const testing::TestInfo *test = testing::UnitTest::GetInstance()->current_test_info();
  testing::Test::RecordProperty(property, ++counts[{test, property}]);
}

/// 0 turns the alarm off.
void stopBudgetAfter(int milliseconds) {
  std::signal(SIGVTALRM, [](int) { running->budget.stop(Budget::Stop::Time); });
  itimerval timer = {
      .it_value = {.tv_sec = milliseconds / 1000, .tv_usec = milliseconds % 1000 * 1000L}};
  setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

void run(Attempt &attempt, const std::string &text, Comparison compare) {
  llvm::SaveAndRestore current(running, &attempt);
  testing::TestPartResultArray failures;
  testing::ScopedFakeTestPartResultReporter intercept(&failures);
  const char *patience = std::getenv("PARLEY_PATIENCE");
  stopBudgetAfter(patience ? std::stoi(patience) : 0);
  try {
    compare(text);
  } catch (const std::exception &error) {
    attempt.place = attempt.message = error.what();
  }
  stopBudgetAfter(0);
  if (failures.size() > 0) {
    const testing::TestPartResult &first = failures.GetTestPartResult(0);
    attempt.place = first.file_name() + (":" + std::to_string(first.line_number()));
    attempt.message = attempt.place + ": " + first.message();
  }
}

} // namespace

void examine(uint64_t seed, const std::string &fixed, const std::string &text, Comparison compare) {
  Attempt original;
  run(original, fixed + text, compare);
  if (original.budget.stopped()) {
    std::printf("seed %s is too slow\n", std::to_string(seed).c_str());
    return countAs("too_slow");
  }
  if (original.place.empty())
    return original.isLeftOut ? leaveOut() : void();

  std::string message = original.message;
  std::string small = shrink(text, [&](const std::string &candidate) {
    Attempt attempt;
    run(attempt, fixed + candidate, compare);
    if (attempt.place != original.place || attempt.budget.stopped())
      return false;
    message = attempt.message;
    return true;
  });
  ADD_FAILURE() << "seed " << seed << " shrinks to\n" << fixed << small << message;
}

void leaveOut() {
  if (running)
    running->isLeftOut = true;
  else
    countAs("left_out");
}

bool hasFreshSeeds() { return std::getenv("PARLEY_SEEDS") != nullptr; }

void noteUsualSeeds(size_t count) { testing::Test::RecordProperty("usual_seeds", int(count)); }

Budget *examinationBudget() { return running ? &running->budget : nullptr; }

} // namespace parley::test
