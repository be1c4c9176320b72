// The files as the editor sees them: its open buffers, over those on the disk.

#pragma once

#include "frontend/elaborate/Compilation.h"
#include "ir/support/Budget.h"

#include <map>

namespace parley::lsp {

/// The one name that we know a file by: its path without links. A buffer that is no file, such as
/// `untitled:1`, goes by its URI.
std::string pathOfUri(llvm::StringRef uri);
std::string canonicalPath(llvm::StringRef path);

struct Buffer {
  /// As the editor spells it.
  std::string uri;
  std::string text;
  int64_t version = 0;
};

class Files {
public:
  /// By canonical path.
  std::map<std::string, Buffer> buffers;
  /// The folders of the workspace.
  std::vector<std::string> folders;
  /// Those of `-D`.
  std::vector<std::string> definitions;
  /// What reading them polls.
  const Budget *budget = &noBudget;

  /// Makes `compilation` read the buffers in place of their files, and gives it the definitions and
  /// the budget.
  void lendTo(Compilation &compilation) const;
  const Buffer *find(const std::string &path) const;
  /// Empty for a library that ships inside the binary.
  std::string uriOf(const std::string &path) const;
  /// The Parley files that may have imports: open ones, those in the workspace, and those beside
  /// `path`. Throws `RequestError` if there are too many to look at.
  std::vector<std::string> findImporters(const std::string &path) const;

private:
  bool mayImport(const std::string &path) const;
};

} // namespace parley::lsp
