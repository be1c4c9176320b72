#include "ir/diagnostics/Diagnostic.h"

#include "ir/support/Text.h"

#include <set>

namespace parley {

llvm::ArrayRef<CodeInfo> allCodes() {
  static constexpr CodeInfo table[] = {
#define DIAGNOSTIC(enumerator, code, level, explanation)                                           \
  {Code::enumerator, code, Level::level, explanation},
#include "ir/diagnostics/Codes.def"
  };
  return table;
}

const CodeInfo &infoOf(Code code) { return allCodes()[size_t(code)]; }

std::optional<Code> findCode(llvm::StringRef name) {
  for (const CodeInfo &info : allCodes())
    if (info.name == name)
      return info.code;
  return std::nullopt;
}

std::vector<llvm::StringRef> codeNames() {
  std::vector<llvm::StringRef> names;
  for (const CodeInfo &info : allCodes())
    names.push_back(info.name);
  return names;
}

Diagnostic &Diagnostic::suggestWord(llvm::StringRef written,
                                    llvm::ArrayRef<llvm::StringRef> candidates) {
  llvm::StringRef meant = closestTo(written, candidates);
  if (!meant.empty())
    message += didYouMean(written, meant);
  replacement = meant;
  return *this;
}

Diagnostic &Diagnostic::suggestName(llvm::StringRef written,
                                    llvm::ArrayRef<llvm::StringRef> candidates) {
  if (!suggestWord(written, candidates).replacement.empty())
    replacement = spellName(replacement);
  return *this;
}

Diagnostic &Diagnostics::add(Diagnostic diagnostic) {
  constexpr size_t mostKept = 10'000;
  errors += diagnostic.isError();
  if (errors > mostKept && pending.size() > mostKept) {
    // The last one stays, as it may say why reading ended.
    pending[pending.size() - 2] = {Code::Limit, pending.back().loc,
                                   "too many errors; some before this one are left out"};
    return pending.back() = std::move(diagnostic);
  }
  return pending.emplace_back(std::move(diagnostic));
}

std::vector<Diagnostic> Diagnostics::take() {
  std::vector<Diagnostic> taken;
  std::set<std::pair<Code, Loc>> seen;
  for (Diagnostic &diagnostic : pending)
    if (!diagnostic.loc || seen.emplace(diagnostic.code, diagnostic.loc).second)
      taken.push_back(std::move(diagnostic));
  pending.clear();
  return taken;
}

} // namespace parley
