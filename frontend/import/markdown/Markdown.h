// Finds the fenced code blocks of a Markdown file, as the CommonMark specification defines them.

#pragma once

#include "ir/source/Sources.h"
#include "ir/support/Budget.h"

namespace parley::markdown {

struct CodeBlock {
  /// The first word after the fence, in lower case.
  std::string language;
  /// The text of the nearest heading above it, or empty.
  std::string heading;
  /// Where in the file the line after the fence begins.
  size_t offset = 0;
  /// The file's bytes from there on, with spaces in place of the marks of quotes and lists.
  std::string text;
};

std::vector<CodeBlock> findCodeBlocks(const SourceFile &file, const Budget &budget);

} // namespace parley::markdown
