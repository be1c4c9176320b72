// The text of every file that was read, and the way from a location to a line and column.

#pragma once

#include "ir/source/Loc.h"

#include "llvm/ADT/StringRef.h"

#include <deque>
#include <string>
#include <vector>

namespace parley {

struct SourceFile {
  std::string name;
  /// Without a byte order mark.
  std::string text;
  /// The address of the first byte.
  uint32_t base = 0;
  std::vector<uint32_t> lineStarts;
  /// How many code points come before each block of bytes, so that a column in a long line is quick
  /// to find.
  std::vector<uint32_t> codePointsBefore;

  /// The location of the bytes `text[begin .. end)`.
  Loc loc(size_t begin, size_t end) const { return {uint32_t(base + begin), uint32_t(base + end)}; }
};

struct TextPosition {
  const SourceFile *file = nullptr;
  /// Both count from 1; the column counts code points.
  unsigned line = 0;
  unsigned column = 0;
  /// The whole line without its ending, and the byte in it where the location begins.
  llvm::StringRef lineText;
  size_t lineOffset = 0;
};

class Sources {
public:
  /// The file stays where it is for as long as this object lives.
  const SourceFile &add(llvm::StringRef name, llvm::StringRef text);

  const SourceFile &fileOf(Loc loc) const;
  TextPosition position(Loc loc) const;
  llvm::StringRef text(Loc loc) const;
  const std::deque<SourceFile> &files() const { return all; }

private:
  std::deque<SourceFile> all;
  uint32_t nextBase = 1;
};

} // namespace parley
