// Cuts the declared events into boxes that some filters cannot split, without listing the events.

#pragma once

#include "ir/pattern/LetterClass.h"
#include "ir/support/Budget.h"

namespace parley {

struct EventCell {
  /// Has a kind, a signal and all its values.
  EventFilter events;
  /// One of the events. Its label and channel are not set.
  Event sample;
  Label sampleLabel;
  /// The indexes of the filters that match.
  llvm::SmallVector<uint32_t, 2> filters;
};

/// Every event that the declarations allow is in just one cell, no cell is empty, and a filter
/// matches all of a cell or none of it.
std::vector<EventCell> splitEvents(llvm::ArrayRef<const EventFilter *> filters,
                                   const Vocabulary &vocabulary, Budget &budget);

} // namespace parley
