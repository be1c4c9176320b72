#include "ir/diagnostics/Spell.h"

namespace parley {

std::string spell(const Step &step, const Vocabulary &vocabulary) {
  if (step.event)
    return vocabulary.spell(step.event);
  return step.actor.empty() ? step.text : step.actor + " " + step.text;
}

} // namespace parley
