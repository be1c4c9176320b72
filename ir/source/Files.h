// Reading and writing users' files, with the diagnostics for what can go wrong.

#pragma once

#include "ir/diagnostics/Diagnostic.h"
#include "ir/source/Sources.h"
#include "ir/support/Budget.h"

#include "llvm/Support/MemoryBuffer.h"

namespace parley {

/// `from` is where the file is asked for. Without one, `-` is standard input. Gives null after
/// reporting an error. It polls the budget while it waits on a pipe.
std::unique_ptr<llvm::MemoryBuffer>
readFile(llvm::StringRef path, Loc from, Diagnostics &diagnostics, const Budget &budget = noBudget);

/// Gives a descriptor, or -1 and `errno`. To open a named pipe does not wait for its writer, as no
/// limit would hold meanwhile.
int openWithoutWaiting(llvm::StringRef path);
/// Waits a moment at most for input, or for its end.
bool hasInputSoon(int descriptor);

/// Reports a file that is past `limits::fileSize`, and then returns false.
bool checkFileSize(llvm::StringRef path, size_t size, Loc from, Diagnostics &diagnostics);

/// Adds text to the sources. Gives null, after reporting it, if it is not UTF-8.
const SourceFile *addSource(llvm::StringRef name, llvm::StringRef text, Sources &sources,
                            Diagnostics &diagnostics);

/// Follows the links in as much of the path as exists. LLVM's `real_path` can look up users, which
/// a static program cannot do.
std::string resolveLinks(llvm::StringRef path);

/// Replaces the file in one step, or leaves it as it was and gives the error. `-` is standard
/// output.
[[nodiscard]] std::optional<Diagnostic> writeFile(llvm::StringRef path, llvm::StringRef text);

} // namespace parley
