// Takes out of a design the tags and outcomes that carry nothing. Each function numbers the tags of
// each message from 0, and minimises the machines again.

#pragma once

#include "backend/derive/implement/Design.h"

namespace parley::implement {

/// Merges the tags that their receiver treats alike, and the outcomes that only one process can
/// tell apart. This changes no scenario and makes no deadlock.
Design mergeTags(Design design, const Vocabulary &vocabulary, Budget &budget);

/// Also gives one number to tags that their receiver never has to tell apart. This changes no run
/// of a design whose runs can all be completed. Any other may gain scenarios.
Design reuseTags(Design design, const Vocabulary &vocabulary, Budget &budget);

/// Leaves one outcome, so that no `final` is needed. The design may gain scenarios.
Design dropOutcomes(Design design, const Vocabulary &vocabulary, Budget &budget);

} // namespace parley::implement
