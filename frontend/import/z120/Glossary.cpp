#include "frontend/import/z120/Glossary.h"

#include "frontend/import/z120/Statement.h"

#include "llvm/Support/JSON.h"

namespace parley::z120 {

Glossary::Glossary(llvm::StringRef text) {
  for (text = text.ltrim(); text.consume_front("/* parley: "); text = text.ltrim()) {
    llvm::StringRef note;
    std::tie(note, text) = text.split("*/");
    auto [written, meaning] = note.split(" means ");
    // Any other note is just a note. The JSON parser recurses on what is not a string.
    if (!meaning.starts_with("\""))
      continue;
    if (auto name = llvm::expectedToOptional(llvm::json::parse<std::string>(meaning)))
      meanings[written] = *name;
  }
}

std::string Glossary::meaningOf(llvm::StringRef written) const {
  auto found = meanings.find(written);
  return found == meanings.end() ? unquote(written) : found->second;
}

} // namespace parley::z120
