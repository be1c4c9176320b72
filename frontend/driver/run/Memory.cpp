#include "frontend/driver/run/Memory.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

namespace parley {
namespace {

/// Gives an empty string if there is no such file.
std::string readKernelFile(const llvm::Twine &path) {
  auto buffer = llvm::MemoryBuffer::getFileAsStream(path);
  return buffer ? (*buffer)->getBuffer().str() : "";
}

/// The least of the limits on a control group and on the groups that it is part of.
uint64_t groupLimit(llvm::StringRef mount, llvm::StringRef group, llvm::StringRef file) {
  uint64_t least = UINT64_MAX;
  for (; !group.empty(); group = llvm::sys::path::parent_path(group)) {
    std::string text = readKernelFile(mount + group + "/" + file);
    if (uint64_t limit = 0; llvm::to_integer(llvm::StringRef(text).trim(), limit, 10))
      least = std::min(least, limit);
  }
  return least;
}

/// On a large input, page faults and misses of the address cache take a third of the time. So all
/// threads share one heap, which is grown at once and backed by huge pages.
void putHeapOnHugePages() {
  constexpr int growth = 256 << 20;
  constexpr size_t hugePage = 2 << 20;
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TOP_PAD, growth);
  mallopt(M_MMAP_THRESHOLD, 16 * hugePage);
  char *begin = static_cast<char *>(sbrk(0));
  void *volatile forcesGrowth = malloc(hugePage);
  free(forcesGrowth);
  // A small file stays within the first pages, and should not pay for clearing a huge one.
  // It does need this much, and one call costs less than a fault on each page.
  constexpr size_t neededByAnyFile = 640 << 10;
  madvise(begin, neededByAnyFile, MADV_POPULATE_WRITE);
  char *advised = begin + hugePage + llvm::offsetToAlignedAddr(begin, llvm::Align(hugePage));
  if (char *end = static_cast<char *>(sbrk(0)); advised < end)
    madvise(advised, end - advised, MADV_HUGEPAGE);
}

} // namespace

void configureAllocator() {
  putHeapOnHugePages();
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { throw std::bad_alloc(); });
}

uint64_t defaultMemoryLimit() {
  uint64_t memory = uint64_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  // Each line is ID:CONTROLLERS:GROUP. Version 2 of control groups names no controllers.
  std::string groups = readKernelFile("/proc/self/cgroup");
  for (llvm::StringRef line : llvm::split(groups, '\n')) {
    auto [controllers, group] = line.split(':').second.split(':');
    if (controllers.empty())
      memory = std::min(memory, groupLimit("/sys/fs/cgroup", group, "memory.max"));
    else if (controllers == "memory")
      memory =
          std::min(memory, groupLimit("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes"));
  }
  return memory / 4 * 3;
}

uint64_t residentMemory() {
  std::string sizes = readKernelFile("/proc/self/statm");
  uint64_t pages = 0;
  llvm::to_integer(llvm::StringRef(sizes).split(' ').second.split(' ').first, pages, 10);
  return pages * sysconf(_SC_PAGESIZE);
}

void releaseFreedMemory() { malloc_trim(0); }

} // namespace parley
