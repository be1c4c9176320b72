#include "frontend/lsp/Protocol.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::lsp {

const json::Value *findField(const json::Value &params, llvm::StringRef path) {
  const json::Value *value = &params;
  for (llvm::StringRef key : llvm::split(path, '.')) {
    const json::Object *object = value->getAsObject();
    value = object ? object->get(key) : nullptr;
    if (!value || value->getAsNull())
      return nullptr;
  }
  return value;
}

std::string fenced(llvm::StringRef text, llvm::StringRef language) {
  size_t longestRun = 2;
  size_t run = 0;
  for (char c : text) {
    run = c == '`' ? run + 1 : 0;
    longestRun = std::max(longestRun, run);
  }
  std::string fence(longestRun + 1, '`');
  return (fence + language + "\n" + text.rtrim() + "\n" + fence).str();
}

std::string escapeMarkdown(llvm::StringRef text) {
  std::string escaped;
  for (char c : text) {
    if (llvm::StringRef("\\`*_[]<>#&|~").contains(c))
      escaped += '\\';
    escaped += c;
  }
  return escaped;
}

} // namespace parley::lsp
