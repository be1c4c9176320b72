#include "ir/source/Files.h"

#include "ir/support/Limits.h"
#include "ir/support/Text.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"

#include <fcntl.h>
#include <filesystem>
#include <poll.h>

namespace parley {
namespace {

namespace fs = llvm::sys::fs;

/// Stops once it is past `limits::fileSize`, as a stream may never end.
llvm::Error readUpToLimit(fs::file_t file, llvm::SmallVectorImpl<char> &text,
                          const Budget &budget) {
  constexpr size_t chunk = size_t(64) << 10;
  for (size_t count = chunk; count > 0 && text.size() <= limits::fileSize;) {
    while (!hasInputSoon(file))
      budget.check();
    size_t known = text.size();
    text.resize_for_overwrite(known + chunk);
    if (llvm::Error error =
            fs::readNativeFile(file, llvm::MutableArrayRef(text).drop_front(known)).moveInto(count))
      return error;
    text.truncate(known + count);
  }
  return llvm::Error::success();
}

llvm::Error readUpToLimit(llvm::StringRef path, llvm::SmallVectorImpl<char> &text,
                          const Budget &budget) {
  fs::file_t file = openWithoutWaiting(path);
  if (file < 0)
    return llvm::errorCodeToError(llvm::errnoAsErrorCode());
  llvm::scope_exit close([&] { std::ignore = fs::closeFile(file); });
  return readUpToLimit(file, text, budget);
}

std::error_code writeAll(int descriptor, bool closeIt, llvm::StringRef text) {
  llvm::raw_fd_ostream out(descriptor, closeIt, /*unbuffered=*/true);
  out << text;
  if (closeIt)
    out.close();
  std::error_code error = out.error();
  out.clear_error();
  return error;
}

/// `llvm::writeToOutput` would turn a link into a file, and forget the file's owner and
/// permissions.
llvm::Error replaceFile(llvm::StringRef path, llvm::StringRef text) {
  std::string target = resolveLinks(path);
  fs::file_status old;
  bool exists = !fs::status(target, old);
  // To rename over it would get round a file's being read-only.
  if (std::error_code refusal = fs::access(target, fs::AccessMode::Write); exists && refusal)
    return llvm::errorCodeToError(refusal);
  llvm::Expected<fs::TempFile> temporary = fs::TempFile::create(target + ".%%%%%%.tmp");
  if (!temporary)
    return temporary.takeError();
  std::error_code error = writeAll(temporary->FD, false, text);
  if (exists && !error) {
    // Only root may give a file away.
    std::ignore = fs::changeFileOwnership(temporary->FD, old.getUser(), old.getGroup());
    error = fs::setPermissions(temporary->FD, old.permissions());
  }
  if (error)
    return llvm::joinErrors(llvm::errorCodeToError(error), temporary->discard());
  return temporary->keep(target);
}

/// A pipe or a device must not be replaced by a file.
llvm::Error writeInPlace(llvm::StringRef path, llvm::StringRef text) {
  int descriptor = 0;
  std::error_code error = fs::openFileForWrite(path, descriptor, fs::CD_OpenExisting);
  return llvm::errorCodeToError(error ? error : writeAll(descriptor, true, text));
}

} // namespace

int openWithoutWaiting(llvm::StringRef path) {
  return open(path.str().c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

bool hasInputSoon(int descriptor) {
  constexpr int patienceInMilliseconds = 50;
  pollfd request = {.fd = descriptor, .events = POLLIN};
  return poll(&request, 1, patienceInMilliseconds) > 0;
}

std::unique_ptr<llvm::MemoryBuffer> readFile(llvm::StringRef path, Loc from,
                                             Diagnostics &diagnostics, const Budget &budget) {
  bool isStandardInput = path == "-" && !from;
  llvm::SmallVector<char, 0> text;
  if (llvm::Error error = isStandardInput ? readUpToLimit(fs::getStdinHandle(), text, budget)
                                          : readUpToLimit(path, text, budget)) {
    diagnostics.report(Code::Io, from,
                       "cannot read " + quote(path) + ": " + llvm::toString(std::move(error)));
    return nullptr;
  }
  llvm::StringRef name = isStandardInput ? "<stdin>" : path;
  if (!checkFileSize(name, text.size(), from, diagnostics))
    return nullptr;
  return std::make_unique<llvm::SmallVectorMemoryBuffer>(std::move(text), name);
}

bool checkFileSize(llvm::StringRef path, size_t size, Loc from, Diagnostics &diagnostics) {
  if (size > limits::fileSize)
    diagnostics.report(Code::Limit, from,
                       quote(path) + " is past the limit of " +
                           llvm::Twine(limits::fileSize >> 20) + " MB for one file");
  return size <= limits::fileSize;
}

const SourceFile *addSource(llvm::StringRef name, llvm::StringRef text, Sources &sources,
                            Diagnostics &diagnostics) {
  size_t offset = text.find('\0');
  if (llvm::json::isUTF8(text.take_front(offset), &offset) && offset == llvm::StringRef::npos)
    return &sources.add(name, text);
  // Only the good part becomes a source, so that everything we print is UTF-8.
  const SourceFile &good = sources.add(name, text.take_front(offset));
  diagnostics.report(Code::Encoding, good.loc(good.text.size(), good.text.size()),
                     "this is not UTF-8 text; save the file as UTF-8, not as UTF-16 or in a "
                     "local code page");
  return nullptr;
}

std::string resolveLinks(llvm::StringRef path) {
  std::error_code error;
  std::string resolved = std::filesystem::weakly_canonical(path.str(), error);
  return error ? path.str() : resolved;
}

std::optional<Diagnostic> writeFile(llvm::StringRef path, llvm::StringRef text) {
  if (path == "-") {
    llvm::outs() << text;
    return std::nullopt;
  }
  bool isSpecial = fs::exists(path) && !fs::is_regular_file(path);
  if (llvm::Error error = isSpecial ? writeInPlace(path, text) : replaceFile(path, text))
    return Diagnostic{
        Code::Io, {}, "cannot write " + quote(path) + ": " + llvm::toString(std::move(error))};
  return std::nullopt;
}

} // namespace parley
