// Text files that ship inside the binary. cmake/Embed.cmake writes the rows of each table.

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace parley {

struct EmbeddedFile {
  llvm::StringLiteral name;
  llvm::StringLiteral text;
};

inline std::optional<llvm::StringRef> findEmbedded(llvm::ArrayRef<EmbeddedFile> table,
                                                   llvm::StringRef name) {
  for (const EmbeddedFile &file : table)
    if (file.name == name)
      return file.text;
  return std::nullopt;
}

} // namespace parley
