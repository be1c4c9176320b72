#include "frontend/driver/report/Spelling.h"

#include "llvm/Support/JSON.h"

namespace parley {

std::string unicode(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

std::string spell(const Step &step, const Vocabulary &vocabulary) {
  if (step.event)
    return vocabulary.spell(step.event);
  return step.actor.empty() ? step.text : step.actor + " " + step.text;
}

} // namespace parley
