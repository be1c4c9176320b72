// From our locations to the protocol's and back. The protocol counts UTF-16 code units, and ends a
// line at LF, CRLF or CR. LLVM's own conversions count bytes.

#pragma once

#include "frontend/lsp/Files.h"
#include "frontend/lsp/Protocol.h"

namespace parley::lsp {

/// A position past the end of its line, or of the text, means that end.
size_t offsetAt(llvm::StringRef text, Position position);

/// The places in the sources of one compilation.
class Places {
public:
  Places(const Sources &sources, const Files &files) : sources(sources), files(files) {}

  Position positionOf(uint32_t address) const;
  Range rangeOf(Loc loc) const { return {positionOf(loc.begin), positionOf(loc.end)}; }
  /// Nothing for a place that an editor cannot open.
  std::optional<json::Value> locationOf(Loc loc) const;
  const std::string &pathOf(const SourceFile &file) const { return describe(file).path; }
  const std::string &uriOf(const SourceFile &file) const { return describe(file).uri; }
  uint32_t addressOf(const SourceFile &file, Position position) const;
  /// Such as "common.parley:12".
  std::string spell(Loc loc) const;

private:
  struct Description {
    std::string path;
    std::string uri;
    /// The editor's text begins with a byte order mark, which it counts and a source lacks.
    bool hasMark = false;
  };
  const Description &describe(const SourceFile &file) const;

  const Sources &sources;
  const Files &files;
  mutable std::map<const SourceFile *, Description> descriptions;
  /// The last answer, from which a long line need not be measured again.
  mutable uint32_t lastAddress = 0;
  mutable int lastCharacter = 0;
};

} // namespace parley::lsp
