#include "frontend/driver/simulate/LineReader.h"

#include "ir/source/Files.h"
#include "ir/support/Text.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"

#include <cstring>
#include <unistd.h>

namespace parley {

LineReader::LineReader(llvm::StringRef path, Budget &budget)
    : name(path == "-" ? "<stdin>" : path), budget(budget), buffer(longestLine + 1 + padding) {
  if (path != "-")
    descriptor = openWithoutWaiting(path);
  if (descriptor < 0)
    fail(Code::Io, llvm::errnoAsErrorCode().message());
}

LineReader::~LineReader() {
  if (descriptor > 0)
    close(descriptor);
}

void LineReader::fail(Code code, const llvm::Twine &reason) {
  error = {code, {}, ("cannot read " + quote(name) + ": " + reason).str()};
  isAtEnd = true;
  rest = {};
}

bool LineReader::waitForInput(llvm::function_ref<bool()> keepsWaiting) const {
  for (bool hasAsked = false; !hasInputSoon(descriptor); hasAsked = true) {
    if (!hasAsked && !keepsWaiting())
      return false;
    budget.check();
  }
  budget.check();
  return true;
}

void LineReader::readMore() {
  // Small enough to stay in the processor's cache.
  constexpr size_t chunk = size_t(128) << 10;
  if (rest.size() == longestLine)
    return fail(Code::Limit, "a line is longer than " + llvm::Twine(longestLine >> 20) + " MB");
  size_t size = rest.size();
  if (size > 0)
    std::memmove(buffer.data(), rest.data(), size);
  llvm::Expected<size_t> count = llvm::sys::fs::readNativeFile(
      descriptor, llvm::MutableArrayRef(buffer).slice(size, std::min(chunk, longestLine - size)));
  if (!count)
    return fail(Code::Io, llvm::toString(count.takeError()));
  isAtEnd = *count == 0;
  size += *count;
  if (isAtEnd && size > 0)
    buffer[size++] = '\n';
  rest = {buffer.data(), size};
}

llvm::StringRef LineReader::next(llvm::function_ref<bool()> keepsWaiting) {
  while (!isAtEnd && waitForInput(keepsWaiting)) {
    readMore();
    size_t lastFeed = rest.rfind('\n');
    if (lastFeed == llvm::StringRef::npos)
      continue;
    llvm::StringRef lines = rest.take_front(lastFeed + 1);
    rest = rest.drop_front(lines.size());
    if (!std::exchange(isAtStart, false))
      return lines;
    lines.consume_front("\xEF\xBB\xBF");
    if (!llvm::hasUTF16ByteOrderMark({lines.data(), lines.size()}))
      return lines;
    fail(Code::Encoding, "it is UTF-16; save it as UTF-8");
  }
  return {};
}

} // namespace parley
