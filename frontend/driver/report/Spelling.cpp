#include "frontend/driver/report/Spelling.h"

#include "llvm/Support/JSON.h"

namespace parley {

std::string unicode(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

} // namespace parley
