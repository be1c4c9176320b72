#include "frontend/driver/explain/Pages.h"

#include "ir/support/Embedded.h"

#include "llvm/ADT/StringExtras.h"

namespace parley {
namespace {

llvm::StringRef findPage(const llvm::Twine &title) {
  static constexpr EmbeddedFile files[] = {
#include "embedded/Explanations.inc"
  };
  std::string heading = ("\n## " + title + "\n").str();
  for (const EmbeddedFile &file : files)
    if (llvm::StringRef rest = file.text.split(heading).second; !rest.empty())
      return rest.split("\n## ").first.trim();
  return {};
}

} // namespace

llvm::StringRef pageOn(Code code) { return findPage("diagnostic " + infoOf(code).name); }

llvm::StringRef pageOn(const Operation &operation) {
  return findPage("operation " + operation.name);
}

std::string toPlainText(llvm::StringRef page) {
  std::string text;
  bool isCode = false;
  for (llvm::StringRef line : llvm::split(page, '\n')) {
    if (line.starts_with("```"))
      isCode = !isCode;
    else
      text.append(isCode && !line.empty() ? "    " : "").append(line).append("\n");
  }
  return text;
}

} // namespace parley
