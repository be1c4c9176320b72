// Finds the tags that can share a number, by greedy colouring.

#pragma once

#include "backend/derive/implement/Design.h"

namespace parley::implement {

/// Gives a colour for each letter. Two receives of one event have the same colour only if no state
/// takes them to different states, and none takes one while the other could be at the head of the
/// channel too early. A message is taken to be there only if the receiver could take it later on.
std::vector<uint32_t> colorTags(const Design &design, const Vocabulary &vocabulary, Budget &budget);

} // namespace parley::implement
