// Reads a file, a pipe or a terminal as a stream of lines, in constant memory.

#pragma once

#include "ir/diagnostics/Diagnostic.h"
#include "ir/support/Budget.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace parley {

class LineReader {
public:
  /// Bytes in one line.
  static constexpr size_t longestLine = size_t(1) << 20;
  /// Bytes past the end of a line that may be read, though they mean nothing.
  static constexpr size_t padding = 64;

  /// `-` is standard input.
  LineReader(llvm::StringRef path, Budget &budget);
  LineReader(const LineReader &) = delete;
  LineReader &operator=(const LineReader &) = delete;
  ~LineReader();

  /// As messages call the file.
  const std::string name;
  /// Why the input ended early, if it did.
  std::optional<Diagnostic> error;

  /// Some whole lines, each with its line feed, which stay valid until the next call. Gives nothing
  /// at the end of the input. If the input is slow to come, it asks `keepsWaiting` once.
  llvm::StringRef next(llvm::function_ref<bool()> keepsWaiting);

private:
  bool waitForInput(llvm::function_ref<bool()> keepsWaiting) const;
  void readMore();
  void fail(Code code, const llvm::Twine &reason);

  Budget &budget;
  int descriptor = 0;
  std::vector<char> buffer;
  /// What has been read and not yet given out.
  llvm::StringRef rest;
  bool isAtStart = true;
  bool isAtEnd = false;
};

} // namespace parley
