// Runs Spin on the Promela of random systems. It needs `spin` and `cc`, so only spin.test runs it.

#include "backend/emit/Promela.h"
#include "test/support/Examine.h"
#include "test/support/Model.h"
#include "test/support/NaiveSystem.h"
#include "test/support/RandomSystem.h"

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

/// The only kind of deadlock that Spin looks for: one in which no thread at all can move.
bool stopsAltogether(const NaiveSystem &naive) {
  return llvm::any_of(naive.states, [&](const plain::Configuration &state) {
    auto isStuck = [&](uint32_t thread) { return waitOf(naive.interpreter, state, thread); };
    return llvm::all_of(llvm::seq<uint32_t>(state.threads.size()), isStuck) &&
           !findDeadlock(naive.interpreter, state).empty();
  });
}

/// Gives what the program printed.
std::string run(llvm::ArrayRef<llvm::StringRef> command) {
  llvm::StringRef log = "output.log";
  std::remove(log.str().c_str());
  int status = llvm::sys::ExecuteAndWait(llvm::sys::findProgramByName(command[0]).get(), command,
                                         std::nullopt, {std::nullopt, log, log});
  std::string output = (*llvm::MemoryBuffer::getFile(log))->getBuffer().str();
  EXPECT_EQ(status, 0) << output;
  return output;
}

/// Works in the current directory.
std::string runSpin(Model &model) {
  {
    std::error_code error;
    llvm::raw_fd_ostream out("model.pml", error);
    EXPECT_FALSE(error);
    emitPromela(model.object("S"), model.query(), out);
  }
  run({"spin", "-a", "model.pml"});
  run({"cc", "-O0", "-w", "-DSAFETY", "-DNOFAIR", "-o", "pan", "pan.c"});
  return run({"./pan", "-w12", "-n"});
}

TEST(Spin, AgreesOnRandomSystems) {
  for (uint64_t seed : seeds(8)) {
    std::string text = randomSystem(seed, SystemKnobs::finite(seed));
    SCOPED_TRACE(text);
    Model model(text);
    NaiveSystem naive(model.object("S"), model.query(), {.within = 2});
    if (!naive.exact) {
      leaveOut();
      continue;
    }
    std::string log = runSpin(model);
    bool spinFails = !llvm::StringRef(log).contains("errors: 0");
    EXPECT_EQ(spinFails, naive.hasRuntimeError() || stopsAltogether(naive)) << log;
    if (spinFails || !naive.hasDeadlock()) {
      EXPECT_EQ(model.check("deadlock_free(S) within 2").verdict,
                spinFails ? Verdict::Fails : Verdict::Holds);
    }
  }
}

} // namespace
} // namespace parley::test
