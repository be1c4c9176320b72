// What libFuzzer calls: parley-fuzz --TARGET --SCRATCH_FOLDER [libFuzzer's arguments]. It leaves
// alone the arguments that begin with two dashes.

#include "test/fuzz/Scratch.h"
#include "test/fuzz/Targets.h"

#include "llvm/Support/ErrorHandling.h"

namespace {
parley::fuzz::Target target;
} // namespace

int initialize(const int *count, char **const *arguments) asm("LLVMFuzzerInitialize");
int testOneInput(const char *data, size_t size) asm("LLVMFuzzerTestOneInput");

int initialize(const int *count, char **const *arguments) {
  auto argument = [&](int index) {
    return llvm::StringRef(index < *count ? (*arguments)[index] : "").ltrim('-');
  };
  target = parley::fuzz::findTarget(argument(1));
  if (!target)
    llvm::reportFatalUsageError("there is no such target; run this with './dev fuzz'");
  parley::fuzz::enterScratch(argument(2));
  return 0;
}

int testOneInput(const char *data, size_t size) {
  target({data, size});
  return 0;
}
