#include "frontend/lsp/features/Describe.h"

#include "frontend/driver/Help.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::lsp {
namespace {

llvm::StringRef lineOf(const SourceFile &file, size_t line) {
  size_t end = line + 1 < file.lineStarts.size() ? file.lineStarts[line + 1] : file.text.size();
  return llvm::StringRef(file.text).slice(file.lineStarts[line], end).trim();
}

/// The comment on the lines just above the declaration, or else at the end of its line.
std::string describeComment(const Index &index, const Declared &symbol) {
  if (!symbol.whole || llvm::is_contained({Sort::Parameter, Sort::Field}, symbol.sort))
    return "";
  TextPosition position = index.sources().position(symbol.name.loc);
  llvm::StringRef after = position.lineText.substr(position.lineOffset).split(';').second.ltrim();
  std::vector<llvm::StringRef> lines;
  for (size_t line = position.line - 1; line-- > 0;) {
    llvm::StringRef text = lineOf(*position.file, line);
    if (text.starts_with("//"))
      lines.push_back(text.ltrim('/').trim());
    else if (!text.starts_with("@allow") || !text.ends_with(")"))
      break;
  }
  if (lines.empty() && after.starts_with("//"))
    lines.push_back(after.ltrim('/').trim());
  std::ranges::reverse(lines);
  return escapeMarkdown(llvm::join(lines, "\n"));
}

} // namespace

std::string describeSymbol(const Index &index, const Declared &symbol) {
  std::string text = fenced(index.headingOf(symbol), "parley");
  if (auto value = index.values.find(symbol.name.loc); value != index.values.end())
    text += (symbol.sort == Sort::Constant ? "\n\nValue: " : "\n\nMembers: ") +
            escapeMarkdown(value->second);
  if (symbol.parent && llvm::is_contained({Sort::Member, Sort::Field}, symbol.sort))
    text += "\n\nOf " + escapeMarkdown(index.symbols.all[*symbol.parent].name.text);
  if (std::string comment = describeComment(index, symbol); !comment.empty())
    text += "\n\n" + comment;
  return text;
}

std::string describeOperation(llvm::StringRef name) {
  std::vector<std::string> rows;
  for (const Operation &row : documentedOperations())
    if (row.name == name)
      rows.push_back("`" + row.usage() + "`: " + escapeMarkdown(row.summary));
  return llvm::join(rows, "\n\n");
}

} // namespace parley::lsp
