#include "test/fuzz/Scratch.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SaveAndRestore.h"

#include <dirent.h>

namespace parley::fuzz {
namespace {

namespace fs = llvm::sys::fs;

/// Without links, and with a slash at the end.
std::string scratch;
/// The watchdog's thread reads no input, and needs the kernel's files.
thread_local bool isConfined = false;

std::string resolve(const llvm::Twine &path) {
  llvm::SmallString<128> real;
  return fs::real_path(path, real) ? "" : (real + "/").str();
}

bool mayOpen(const char *path) {
  if (!isConfined || resolve(path).starts_with(scratch))
    return true;
  errno = EACCES;
  return false;
}

void require(std::error_code error) { llvm::ExitOnError()(llvm::errorCodeToError(error)); }

} // namespace

void enterScratch(llvm::StringRef folder) {
  require(fs::set_current_path(folder));
  scratch = resolve(".");
}

void runConfined(llvm::function_ref<void()> work) {
  llvm::SaveAndRestore confined(isConfined, true);
  work();
}

void save(llvm::StringRef name, llvm::StringRef text) {
  std::error_code error;
  llvm::raw_fd_ostream out(name, error);
  require(error);
  out << text;
}

std::string load(llvm::StringRef name) {
  auto file = llvm::MemoryBuffer::getFile(name);
  require(file.getError());
  return (*file)->getBuffer().str();
}

// Parley opens everything through LLVM, which calls these two. The linker sends those calls here.
int openAnywhere(const char *path, int flags, ...) asm("__real_open");
int openInScratch(const char *path, int flags, mode_t mode) asm("__wrap_open");
DIR *listAnywhere(const char *path) asm("__real_opendir");
DIR *listInScratch(const char *path) asm("__wrap_opendir");

int openInScratch(const char *path, int flags, mode_t mode) {
  return mayOpen(path) ? openAnywhere(path, flags, mode) : -1;
}

DIR *listInScratch(const char *path) { return mayOpen(path) ? listAnywhere(path) : nullptr; }

} // namespace parley::fuzz
